/** Asks Readability where the story is. */

import { Readability } from "@mozilla/readability";

import { type Block, type Box, lengthByBox, namesOf } from "./blocks";

const SHORTEST_CLUE = 50;
/** Readability gives no more points to a paragraph that is longer than this. */
const LONGEST_CLUE = 300;
/** Bounds Readability's time, which grows faster than the page. */
const MOST_CLUES = 2000;

/** The longer paragraphs of the story, in page order. */
export function locateStory(blocks: Block[]): Block[] {
  const clues = blocks.filter((block) => block.text.length >= SHORTEST_CLUE).slice(0, MOST_CLUES);
  const parsed = new Readability(outline(clues), {
    serializer: (content) => content as Element,
    charThreshold: 250,
    keepClasses: true,
    disableJSONLD: true,
  }).parse();
  const kept = new Set(
    Array.from(parsed?.content?.querySelectorAll("p[data-clue]") ?? [], (p) => p.getAttribute("data-clue")),
  );
  return clues.filter((_, index) => kept.has(String(index)));
}

/**
 * A small document with the page's paragraphs and the branches of its tree. Readability gets through it several
 * times faster than through a copy of the page, and paragraphs in deep wrappers of their own count as siblings.
 */
function outline(clues: Block[]): Document {
  const copy = document.implementation.createHTMLDocument();
  const lengths = lengthByBox(clues);
  const branches = new Map<Box, Element>();

  /** Appends an element that stands for `box` and for the wrappers around it that hold nothing else. */
  function place(tag: string, box: Box | null, length: number): Element {
    const element = copy.createElement(tag);
    let names = "";
    for (; box?.parent && lengths.get(box) === length; box = box.parent) names += ` ${namesOf(box)}`;
    element.className = names;
    return branchFor(box).appendChild(element);
  }

  function branchFor(box: Box | null): Element {
    if (!box?.parent) return copy.body;
    if (!branches.has(box)) branches.set(box, place("section", box, lengths.get(box) ?? 0));
    return branches.get(box) ?? copy.body;
  }

  clues.forEach((clue, index) => {
    const paragraph = place("p", clue.box, clue.text.length);
    paragraph.setAttribute("data-clue", String(index));
    const text = clue.text.slice(0, LONGEST_CLUE);
    const linked = Math.round(text.length * clue.linkShare);
    if (linked) paragraph.appendChild(copy.createElement("a")).append(text.slice(0, linked));
    paragraph.append(text.slice(linked));
  });
  return copy;
}
