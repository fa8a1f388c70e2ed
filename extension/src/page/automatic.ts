/** Runs on sites with automatic checking. It asks for one check a page, and otherwise only waits for events. */

import { send } from "../messages";
import { onNewPage } from "./navigation";

const QUIET_MS = 400;
const LONGEST_WAIT_MS = 3000;

let turn = new AbortController();

function checkWhenReady(): void {
  turn.abort();
  turn = new AbortController();
  const { signal } = turn;
  if (document.hidden) {
    document.addEventListener("visibilitychange", checkWhenReady, { signal });
    return;
  }

  // Scripts may still be adding the story, so wait for a pause in the changes, but not for ever.
  const check = () => {
    turn.abort();
    void send("checkAutomatically");
  };
  const deadline = setTimeout(check, LONGEST_WAIT_MS);
  let pause = setTimeout(check, QUIET_MS);
  const observer = new MutationObserver(() => {
    clearTimeout(pause);
    pause = setTimeout(check, QUIET_MS);
  });
  observer.observe(document, { childList: true, subtree: true });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    clearTimeout(pause);
    clearTimeout(deadline);
  });
}

checkWhenReady();
onNewPage(checkWhenReady);
addEventListener("pageshow", (event) => {
  if (event.persisted) checkWhenReady();
});
