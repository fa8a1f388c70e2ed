/** Paints evidence with the CSS Custom Highlight API, which leaves the page's DOM alone. */

import type { Evidence } from "@view/result.js";
import type { Traced } from "./read";

const NAMES = { away: "snifftest-away", toward: "snifftest-toward", current: "snifftest-current" };

let ranges: (Range | null)[] = [];

export function highlight(traced: Traced, evidence: Evidence[]): void {
  clearHighlights();
  ranges = evidence.map((item) => rangeOf(traced, item));
  paint(
    NAMES.away,
    ranges.filter((_, index) => (evidence[index]?.weight ?? 0) > 0),
  );
  paint(
    NAMES.toward,
    ranges.filter((_, index) => (evidence[index]?.weight ?? 0) <= 0),
  );
}

/** Scrolls to one piece of evidence, by its place in the result. */
export function reveal(index: number): void {
  const range = ranges[index];
  if (!range) return;
  paint(NAMES.current, [range]);
  range.startContainer.parentElement?.scrollIntoView({ block: "center", behavior: "instant" });
  // On old pages one element holds the whole story, and its middle may be far from the sentence.
  const { top, bottom } = range.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) scrollBy({ top: top - innerHeight / 2, behavior: "instant" });
}

export function clearHighlights(): void {
  for (const name of Object.values(NAMES)) CSS.highlights.delete(name);
  ranges = [];
}

/** The page can list the highlights, so even an empty one would tell it that it was checked. */
function paint(name: string, some: (Range | null)[]): void {
  const found = some.filter((range) => range !== null);
  if (found.length) CSS.highlights.set(name, new Highlight(...found));
}

/** The reading differs from its nodes in white space alone, so positions are counted in other characters. */
function rangeOf({ reading, nodes, offset }: Traced, { field, start, text }: Evidence): Range | null {
  const before = countNonSpace(
    Array.from(reading[field].slice(0, 2 * start))
      .slice(0, start)
      .join(""),
  );
  const from = positionOf(nodes[field], offset, before);
  const to = positionOf(nodes[field], offset, before + countNonSpace(text) - 1);
  if (!from || !to) return null;
  const range = new Range();
  range.setStart(from.node, from.index);
  range.setEnd(to.node, to.index + 1);
  return range;
}

function positionOf(nodes: Text[], offset: number, place: number): { node: Text; index: number } | null {
  for (const node of nodes) {
    const { data } = node;
    const here = countNonSpace(data.slice(offset));
    if (place < here) return { node, index: offset + ([...data.slice(offset).matchAll(/\S/g)][place]?.index ?? 0) };
    place -= here;
    offset = 0;
  }
  return null;
}

function countNonSpace(text: string): number {
  return text.replace(/\s+/g, "").length;
}
