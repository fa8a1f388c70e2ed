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
/** Posts embedded from social networks are 550 pixels wide at most. */
const WIDER_THAN_POSTS = 560;

export function findFrame(traced: Traced): (Frame & { element: Element }) | null {
  const found = Array.from(document.querySelectorAll<HTMLIFrameElement>("iframe, frame"))
    .filter((element) => areaInView(element) > 0)
    .sort((a, b) => areaInView(b) - areaInView(a))
    .flatMap((element) => {
      const ifClosed = traced.reading.kind === "article" ? besideStory(element, traced) : withoutStory(element, traced);
      const view = element.contentWindow;
      return view && ifClosed !== undefined ? { element, place: placeOf(view), ifClosed } : [];
    });
  return found[0] ?? null;
}

/** Undefined, here and in `besideStory`, for a frame that is not worth reading. */
function withoutStory(frame: HTMLIFrameElement, { reading }: Traced): Frame["ifClosed"] | undefined {
  const isEmpty = reading.kind === "not_article";
  if (CONSENT.test(labelOf(frame))) return isEmpty ? "consent_wall" : undefined;
  if (PLAYER_OR_ADVERT.test(labelOf(frame))) return undefined;
  if (isLarge(frame)) return isEmpty ? "frame" : null;
  return floats(frame) ? null : undefined;
}

function besideStory(frame: HTMLIFrameElement, { reading, nodes }: Traced): Frame["ifClosed"] | undefined {
  // A notice over a readable story is no wall.
  if (!isLarge(frame) || [CONSENT, PLAYER_OR_ADVERT].some((names) => names.test(labelOf(frame)))) return undefined;
  if (floats(frame)) return null;
  const before = nodes.text.filter((node) => frame.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_PRECEDING);
  const { length } = reading.text;
  if (before.length && length > LONGEST_BLURB) return undefined;
  const isEmbed = (before.length > 0 && before.length < nodes.text.length) || frame.clientWidth < WIDER_THAN_POSTS;
  return !isEmbed && frame.clientWidth * frame.clientHeight > length * CHARACTER_AREA ? "frame" : null;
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

/** The long parts of its address are left out, since a story's own words are in them. */
function labelOf(frame: HTMLIFrameElement): string {
  const names = ["id", "class", "name", "title", "aria-label", "allow"].map((name) => frame.getAttribute(name));
  const parts = frame.src.replace(/[?#].*/, "").split(/[/.]/);
  return [...names, ...parts.filter((part) => part.length <= 20)].join(" ");
}

function floats(element: Element | null): boolean {
  return element !== null && (getComputedStyle(element).position === "fixed" || floats(element.parentElement));
}
