/**
 * Draws the marks. Each is a pseudo-element, switched on by an attribute: a real element among a page's own would
 * upset its scripts and selectors, and would be copied and read along with its text.
 */

import type { LinkMark } from "../background/links";
import { explain, stopExplaining, styleElement } from "./explanation";
import STYLE from "./marks.css" with { type: "text" };

const ATTRIBUTE = "data-snifftest";
const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";

const marks = new WeakMap<Element, LinkMark>();
const styles = new WeakMap<Node, HTMLStyleElement>();
let hasDrawn = false;

/** Where a mark goes depends on the layout, so it waits until its link is shown and near the window. */
const waiting = new IntersectionObserver(
  (entries) => {
    const links = entries.filter(({ isIntersecting }) => isIntersecting).map(({ target }) => target);
    // In three passes, so that styles are computed once and not for each link.
    links.forEach(erase);
    const places = links.map(placeIn);
    links.forEach((link, index) => {
      waiting.unobserve(link);
      const [place, mark] = [places[index], marks.get(link)];
      if (!place || !mark) return;
      hasDrawn = true;
      addStyle(link.getRootNode());
      place.holder.setAttribute(ATTRIBUTE, `${mark.advice} ${place.how}`);
    });
  },
  { rootMargin: "100%" },
);

export function setMark(link: HTMLAnchorElement, mark: LinkMark | undefined): void {
  if (mark) {
    marks.set(link, mark);
    for (const type of ["pointerenter", "focus"]) link.addEventListener(type, onAttention);
    waiting.observe(link);
  } else {
    // Even from a link that was never marked, which may be a copy of one that was.
    if (hasDrawn) erase(link);
    if (marks.delete(link)) stopExplaining(link);
  }
}

/** For a link whose contents have changed. */
export function redraw(link: HTMLAnchorElement): void {
  if (marks.has(link)) waiting.observe(link);
}

function onAttention(this: Element): void {
  const mark = marks.get(this);
  if (mark) explain(this, holderIn(this) ?? this, mark);
}

function holderIn(link: Element): Element | null {
  return link.hasAttribute(ATTRIBUTE) ? link : link.querySelector(`[${ATTRIBUTE}]`);
}

function erase(link: Element): void {
  holderIn(link)?.removeAttribute(ATTRIBUTE);
}

/** The element to mark, and the words of marks.css that say how. */
function placeIn(link: Element): { holder: Element; how: string } | undefined {
  // What is being written, such as an email, would be sent with the attribute.
  if (link.matches(":read-write")) return;
  const words = firstWords(link.querySelector(HEADING) ?? link);
  const holder = words && freeSide(words) ? words : link;
  const side = freeSide(holder);
  if (!side) return;
  const { display, flexDirection } = getComputedStyle(holder);
  const stacks = display.includes("grid") || (display.includes("flex") && flexDirection.startsWith("column"));
  if (holder === words && !stacks) return { holder, how: side };
  const picture = link.firstElementChild ?? link;
  const flow = /grid|flex/.test(display) || side === "after" ? "absolute" : getComputedStyle(picture).display;
  return { holder, how: `${side} corner ${flow}` };
}

/** The page's own pseudo-elements stay as they are. */
function freeSide(holder: Element): string | undefined {
  return ["before", "after"].find((side) => getComputedStyle(holder, `::${side}`).content === "none");
}

/** The element that holds the first text to be seen. */
function firstWords(top: Element): Element | undefined {
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { nodeValue, parentElement } = walker.currentNode;
    // Text for screen readers alone is squeezed into a pixel.
    if (nodeValue?.trim() && parentElement instanceof HTMLElement && parentElement.offsetWidth > 1)
      return parentElement;
  }
}

function addStyle(root: Node): void {
  if (styles.get(root)?.isConnected) return;
  const style = styleElement(STYLE);
  styles.set(root, style);
  (root === document ? document.head : root).appendChild(style);
}
