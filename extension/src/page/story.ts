/** On a page that keeps appending stories, finds the one that the reader is looking at. */

import { type Block, type Box, closest, headingLevel, isProse, lengthByBox, totalLength } from "./blocks";
import { findBody } from "./body";

const SHORTEST_STORY = 600;
/** Where people read, as a share of the window's height. */
export const READING_LINE = 0.4;

export interface Story {
  /** The part of the page that belongs to this story. */
  page: Block[];
  headline: Block | undefined;
  body: Block[];
}

/** Null unless the page holds several stories. */
export function storyInView(blocks: Block[]): Story | null {
  const headlines = findStories(blocks);
  if (headlines.size < 2) return null;
  const line = window.innerHeight * READING_LINE;
  const distance = ({ element }: Box) => {
    const { top, bottom } = element.getBoundingClientRect();
    return Math.max(0, top - line, line - bottom);
  };
  // On a tie the later story wins, since it lies inside the earlier one.
  const [box, headline] = [...headlines].reduce((best, next) => (distance(next[0]) <= distance(best[0]) ? next : best));
  const page = blocks.filter((block) => closest(block, (outer) => headlines.has(outer)) === box);
  const body = findBody(page, headline);
  return totalLength(body) >= SHORTEST_STORY ? { page, headline, body } : null;
}

/** The headline of each story, by the smallest box that holds both it and a story's worth of prose. */
function findStories(blocks: Block[]): Map<Box, Block> {
  const stories = new Map<Box, Block>();
  const headlines = blocks.filter(couldBeHeadline);
  if (headlines.length < 2) return stories;
  const prose = lengthByBox(blocks.filter(isProse));
  const articles = new Set<Box | null>();
  for (const headline of headlines) {
    const box = closest(headline, (outer) => (prose.get(outer) ?? 0) >= SHORTEST_STORY);
    if (!box || stories.has(box)) continue;
    // Further headings inside one <article> start its sections, not stories of their own.
    const article = closest(headline, (outer) => outer.tag === "article" && (prose.get(outer) ?? 0) >= SHORTEST_STORY);
    if (article ? articles.has(article) : headingLevel(headline) !== 1) continue;
    articles.add(article);
    stories.set(article ?? box, headline);
  }
  // An h1 above an <article> whose first heading is a subheading is one story, not two.
  return areAlike([...stories.keys()]) ? stories : new Map<Box, Block>();
}

function couldBeHeadline(block: Block): boolean {
  const level = headingLevel(block);
  return (level === 1 || level === 2) && block.text.split(" ").length >= 3;
}

/** Stories on one page come from one template. */
function areAlike(boxes: Box[]): boolean {
  return new Set(boxes.map((box) => box.tag)).size < boxes.length;
}
