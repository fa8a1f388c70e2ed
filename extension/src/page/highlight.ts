/**
 * Marks a result's sentences with the CSS Custom Highlight API, which leaves the page's DOM alone. The page's scripts
 * can list highlights and sense their style sheet, so both are there only while the reader wants marks.
 */

import { type Passage, passages } from "@view/findings.js";
import type { Field, Result, Sign } from "@view/result.js";
import { send } from "../messages";
import { READING_LINE, type Traced } from "./read";

const LAYERS = ["away", "toward", "away-words", "toward-words", "current"] as const;

let painted: AbortController | undefined;
/** The sentence that was last scrolled to. It keeps its own colour when the marks are painted again. */
let current: string | undefined;

/** `chosen` is the place in `passages` of a sentence to scroll to. */
export function mark(traced: Traced, result: Result, chosen = -1): void {
  const rangeOf = rangeFinder(traced);
  const all = passages(result);
  current = all[chosen]?.text ?? current;
  const sentencesOf = (some: Passage[]) => some.flatMap(({ field, start, end }) => rangeOf(field, start, end) ?? []);
  const wordsOf = (signs: Sign[]) =>
    signs.flatMap(({ field, words }) => words.flatMap((at) => rangeOf(field, ...at) ?? []));
  const ranges = {
    away: sentencesOf(all.filter(({ away }) => away)),
    toward: sentencesOf(all.filter(({ away }) => !away)),
    "away-words": wordsOf(result.signs.filter(({ sign }) => sign !== "sourced")),
    "toward-words": wordsOf(result.signs.filter(({ sign }) => sign === "sourced")),
    current: sentencesOf(all.filter(({ text }) => text === current)),
  };
  for (const layer of LAYERS) CSS.highlights.set(`snifftest-${layer}`, new Highlight(...ranges[layer]));
  if (chosen >= 0 && ranges.current[0]) scrollOntoReadingLine(ranges.current[0]);
  if (painted) return;
  painted = new AbortController();
  addEventListener("keydown", unmarkOnEscape, { capture: true, signal: painted.signal });
  void send("styleMarks", true);
}

export function unmark(): void {
  if (!painted) return;
  painted.abort();
  [painted, current] = [undefined, undefined];
  for (const layer of LAYERS) CSS.highlights.delete(`snifftest-${layer}`);
  void send("styleMarks", false);
}

export function isMarked(): boolean {
  return painted !== undefined;
}

function unmarkOnEscape({ key }: KeyboardEvent): void {
  if (key === "Escape") unmark();
}

/** Anywhere else, the story above or below might become the one in view. */
function scrollOntoReadingLine(range: Range): void {
  range.startContainer.parentElement?.scrollIntoView({ block: "center", behavior: "instant" });
  const { top, bottom } = range.getBoundingClientRect();
  scrollBy({ top: (top + bottom) / 2 - innerHeight * READING_LINE, behavior: "instant" });
}

/** Turns offsets in the reading into a range. The reading differs from its nodes in white space alone. */
function rangeFinder({ reading, nodes, offset }: Traced) {
  function placesOf(field: Field) {
    const inked = nodes[field].flatMap((node, place) =>
      Array.from(node.data.matchAll(/\S/gu), ({ 0: { length }, index }) => ({ node, index, length })).filter(
        ({ index }) => place > 0 || index >= offset,
      ),
    );
    let next = 0;
    return Array.from(reading[field], (character) => (character.trim() ? inked[next++] : undefined));
  }
  const places = { title: placesOf("title"), text: placesOf("text") };

  return (field: Field, start: number, end: number): Range | null => {
    const inside = places[field].slice(start, end).filter((place) => place !== undefined);
    const [from, to] = [inside[0], inside.at(-1)];
    if (!from || !to) return null;
    const range = new Range();
    range.setStart(from.node, from.index);
    range.setEnd(to.node, to.index + to.length);
    return range;
  };
}
