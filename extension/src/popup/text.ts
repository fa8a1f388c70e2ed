/** The two ways to see the text that was judged: in the popup, and as marks on the page. */

import { button, type Child, element } from "@view/dom.js";
import { passages } from "@view/findings.js";
import { markedArticle } from "@view/marked-text.js";
import type { Checked } from "../messages";
import { callPage } from "../tab";

export function whatWasRead({ text, result }: Checked): Child {
  if (!text) return null;
  const body = element("div", {
    class: "text",
    tabindex: "0",
    role: "region",
    "aria-label": "What was read",
    dir: "auto",
  });
  const fold = element("details", { class: "read" }, element("summary", {}, "What was read"), body);
  const fill = () => {
    body.replaceChildren(markedArticle(text, "text", passages(result)));
    body.scrollIntoView({ block: "nearest" });
  };
  fold.addEventListener("toggle", fill);
  return fold;
}

/** The button that paints and removes the marks, and `reveal`, which paints them and scrolls to one. */
export function marksControl(tabId: number, checked: Checked) {
  const { source, server, result } = checked;
  const canMark = source && !server && passages(result).length > 0;
  const toggle = button({ class: "button" }, () => (isOn ? remove() : paint()));
  let isOn = false;

  function show(on: boolean): void {
    isOn = on;
    toggle.textContent = on ? "Remove marks" : "Mark on page";
    // Marks from an earlier check, as of a selection, can still be removed.
    toggle.hidden = !on && !canMark;
  }

  async function paint(chosen = -1): Promise<void> {
    show(Boolean(await callPage({ tabId, frameId: source?.frameId }, "mark", checked, chosen)));
  }

  async function remove(): Promise<void> {
    await callPage({ tabId }, "unmark");
    show(false);
  }

  show(false);
  void callPage({ tabId }, "isMarked").then((on) => {
    if (on) show(true);
  });
  return { button: toggle, reveal: canMark ? paint : undefined };
}
