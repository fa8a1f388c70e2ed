/** Finds the frame that may hold what the reader is looking at, in place of this document's own text. */

import type { Traced } from "./read";

export interface Frame {
  /** As `placeOf` gives it. */
  place: string;
  /** Why there is no verdict if the browser keeps the frame closed. Null when the document's own reading stands. */
  ifClosed: "frame" | "consent_wall" | null;
}

const CONSENT = /consent|cookie|privacy|gdpr|datenschutz|einwilligung|(?<![a-z])cmp(?![a-z])/i;
const PLAYER_OR_ADVERT = /autoplay|picture-in-picture|youtube|vimeo|player|advert|doubleclick|(?<![a-z])ads?(?![a-z])/i;
/** About the room that a character of running text takes, in square pixels. */
const CHARACTER_AREA = 250;
/** A text this short may be the site's own blurb. After a longer one, a frame holds comments or the like. */
const LONGEST_BLURB = 1500;

export function findFrame({ reading, nodes }: Traced): (Frame & { element: HTMLIFrameElement }) | null {
  const [element] = Array.from(document.querySelectorAll<HTMLIFrameElement>("iframe, frame"))
    .filter((frame) => areaInView(frame) > 0 && (isLarge(frame) || CONSENT.test(labelOf(frame))))
    .filter((frame) => !PLAYER_OR_ADVERT.test(labelOf(frame)) || CONSENT.test(labelOf(frame)))
    .sort((a, b) => areaInView(b) - areaInView(a));
  if (!element?.contentWindow) return null;
  const found = { element, place: placeOf(element.contentWindow) };
  const asksConsent = CONSENT.test(labelOf(element));
  if (reading.kind === "not_article") return { ...found, ifClosed: asksConsent ? "consent_wall" : "frame" };
  // A notice over a readable story is no wall.
  if (asksConsent) return null;
  if (reading.kind !== "article" || floats(element)) return { ...found, ifClosed: null };

  const { top, width, height } = element.getBoundingClientRect();
  const startsAfter = (node?: Text) => top > (node?.parentElement?.getBoundingClientRect().top ?? 0);
  const { length } = reading.text;
  const isEmbed = startsAfter(nodes.text[0]) && (length > LONGEST_BLURB || !startsAfter(nodes.text.at(-1)));
  if (isEmbed) return null;
  const outweighsText = width > innerWidth / 2 && width * height > length * CHARACTER_AREA;
  return { ...found, ifClosed: outweighsText ? "frame" : null };
}

/** A window's path from the top one. A frame and its parent both work it out alike, whatever their origins. */
export function placeOf(view: Window): string {
  const { parent } = view;
  if (parent === view) return "";
  const siblings = Array.from({ length: parent.length }, (_, index) => parent[index]);
  return `${placeOf(parent)}/${siblings.indexOf(view)}`;
}

function areaInView(element: Element): number {
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return 0;
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const overlap = (from: number, to: number, size: number) => Math.max(0, Math.min(to, size) - Math.max(from, 0));
  return overlap(left, right, innerWidth) * overlap(top, bottom, innerHeight);
}

function isLarge({ clientWidth, clientHeight }: Element): boolean {
  return clientWidth >= innerWidth / 3 && clientHeight >= Math.min(300, innerHeight / 2);
}

/** The path of its address is left out, since a story's own words are in it. */
function labelOf(frame: HTMLIFrameElement): string {
  const names = ["id", "class", "name", "title", "aria-label", "allow"].map((name) => frame.getAttribute(name));
  return [...names, URL.parse(frame.src)?.hostname].join(" ");
}

function floats(element: Element | null): boolean {
  return element !== null && (getComputedStyle(element).position === "fixed" || floats(element.parentElement));
}
