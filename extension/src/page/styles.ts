/** Asks the browser what a reader can see. */

import { LIMITS, PATTERNS } from "./rules";

/** Not drawn at all. An element with `display: contents` has no box of its own, yet its children are drawn. */
export function isAbsent(element: Element): boolean {
  return !element.checkVisibility() && getComputedStyle(element).display !== "contents";
}

/** Drawn in such a way that nothing in it shows. */
export function isVeiled(element: Element, style: CSSStyleDeclaration): boolean {
  // Text that fades in as the reader scrolls starts out transparent.
  if (Number(style.opacity) < 0.1) return style.animationName === "none" && !parseFloat(style.transitionDuration);
  if (PATTERNS.faded.test(style.filter) || parseFloat(style.filter.slice("blur(".length)) >= 2) return true;
  if (PATTERNS.clipped.test(style.clipPath)) return true;
  const isPlaced = style.position !== "static";
  if (isPlaced && (PATTERNS.clipped.test(style.getPropertyValue("clip")) || isFarAbove(element, style))) return true;
  const isCut = style.overflowY !== "visible" || style.transform !== "none";
  if (!isCut && !isPlaced && !style.marginLeft.startsWith("-")) return false;
  const { width, height, left, right } = element.getBoundingClientRect();
  if (isCut && Math.min(width, height) <= 1) return style.overflowY !== "visible" || width + height <= 2;
  // The slides of a carousel are off the screen too, but are moved there with their track.
  const shift = Math.max(...[style.left, style.right, style.marginLeft].map((side) => Math.abs(parseFloat(side)) || 0));
  const isMoved = shift >= LIMITS.far_off || style.transform !== "none";
  return isMoved && width > 0 && (right + scrollX <= 0 || left >= 2 * innerWidth);
}

/** The element's own text cannot be made out, though that of a child may. */
export function isIllegible(element: Element, style: CSSStyleDeclaration, length: number): boolean {
  if (style.visibility !== "visible" || parseFloat(style.fontSize) < LIMITS.smallest_font) return true;
  if (parseFloat(style.textIndent) <= -LIMITS.far_off) return true;
  const ink = channels(style.webkitTextFillColor);
  if ((ink[3] ?? 1) < 0.1) return style.backgroundClip !== "text";
  const paper = length >= LIMITS.shortest_paragraph && paperUnder(element);
  return paper ? paper.slice(0, 3).every((value, at) => Math.abs(value - (ink[at] ?? 0)) < 12) : false;
}

/** A floated element, such as a drop cap, stays in its line. */
export function isBlock(style: CSSStyleDeclaration): boolean {
  return /^(?:block|flex|grid|list-item|table)$/.test(style.display) && style.float === "none";
}

/** Whether a margin parts it from the next word. That of a drop cap does not. */
export function hasGap(element: Element, style: CSSStyleDeclaration): boolean {
  const isFollowed = /^[\p{L}\p{N}]/u.test(element.nextSibling?.textContent ?? "");
  return isFollowed && element.textContent.length > 1 && parseFloat(style.marginRight) >= LIMITS.word_gap;
}

function isFarAbove(element: Element, style: CSSStyleDeclaration): boolean {
  return parseFloat(style.top) <= -LIMITS.far_off && element.getBoundingClientRect().bottom + scrollY <= 0;
}

/** The colour behind an element, or null where it may be a picture. */
function paperUnder(element: Element | null): number[] | null {
  for (; element; element = element.parentElement) {
    const style = getComputedStyle(element);
    if (style.backgroundImage !== "none" || style.position === "absolute") return null;
    const colour = channels(style.backgroundColor);
    if (colour[3] !== 0) return colour.length === 3 ? colour : null;
    if (element === document.documentElement && !style.colorScheme.includes("dark")) return [255, 255, 255];
  }
  return null;
}

/** Red, green, blue and perhaps opacity. Empty for a colour of another space. */
function channels(colour: string): number[] {
  return colour.startsWith("rgb") ? (colour.match(/[\d.]+/g) ?? []).map(Number) : [];
}
