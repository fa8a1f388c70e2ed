/** Runs on sites with automatic checking. It asks for the first check, and the page script follows on from there. */

import { send } from "../messages";
import { whileOn } from "../while-on";

whileOn("automatic", (signal) => {
  const check = () => void send("follow");
  if (document.hidden) document.addEventListener("visibilitychange", check, { signal, once: true });
  else check();
  signal.addEventListener("abort", () => void send("stopFollowing"));
});
