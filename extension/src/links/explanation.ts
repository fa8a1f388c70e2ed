/** What a mark means, shown while its link has the pointer or the focus. The page's scripts cannot read it. */

import { element } from "@view/dom.js";
import type { LinkMark } from "../background/links";
import STYLE from "./explanation.css" with { type: "text" };

const GAP = 8;

let shown: { link: Element; life: AbortController } | undefined;

export function explain(link: Element, holder: Element, { site, title, message }: LinkMark): void {
  shown?.life.abort();
  const life = new AbortController();
  shown = { link, life };
  // A popover is drawn above everything, and an alert is read out as it appears.
  const note = element(
    "div",
    { popover: "manual", role: "alert" },
    element("small", {}, `Sniff Test on ${site}`),
    element("b", {}, title),
    message,
  );
  const host = document.documentElement.appendChild(document.createElement("snifftest-note"));
  host.attachShadow({ mode: "closed" }).append(styleElement(STYLE), note);
  note.showPopover();

  function follow(): void {
    const { left, top, bottom } = holder.getBoundingClientRect();
    const fitsBelow = bottom + GAP + note.offsetHeight < innerHeight;
    note.style.left = `${Math.max(GAP, Math.min(left, innerWidth - note.offsetWidth - 3 * GAP))}px`;
    note.style.top = `${fitsBelow ? bottom + GAP : Math.max(0, top - GAP - note.offsetHeight)}px`;
  }
  follow();

  const { signal } = life;
  const hide = () => {
    life.abort();
  };
  const onKey = ({ key }: KeyboardEvent) => {
    if (key === "Escape") hide();
  };
  for (const type of ["pointerleave", "blur"]) link.addEventListener(type, hide, { signal });
  addEventListener("keydown", onKey, { signal, capture: true });
  addEventListener("scroll", follow, { signal, capture: true });
  // A link that is taken out of the page sends no event.
  const observer = new MutationObserver(() => {
    if (!link.isConnected) hide();
  });
  for (const root of [document, link.getRootNode()]) observer.observe(root, { childList: true, subtree: true });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    host.remove();
  });
}

/** Firefox exempts a style from the page's policy only when an extension sets it through `textContent`. */
export function styleElement(textContent: string): HTMLStyleElement {
  return Object.assign(document.createElement("style"), { textContent });
}

export function stopExplaining(link: Element): void {
  if (shown?.link === link) shown.life.abort();
}
