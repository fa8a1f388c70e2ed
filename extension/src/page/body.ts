/** Picks the paragraphs that make up the article. */

import { type Block, closest, headingLevel, isProse, namesOf, totalLength } from "./blocks";
import { furnitureTest, withoutCards } from "./furniture";
import { locateStory } from "./locate";

const STANDFIRST =
  /standfirst|sub-?(?:title|head|line)|summary|excerpt|intro|descri|(?<![a-z])(?:dek|deck|lead|lede)(?![a-z])/i;

export function findBody(page: Block[], headline: Block | undefined): Block[] {
  const blocks = withoutCards(page, headline);
  const located = locateStory(blocks);
  const isFurniture = furnitureTest(located);
  const belongs = (block: Block) => block !== headline && !isFurniture(block);
  const core = mainRun(
    located.filter((block) => belongs(block) && !headingLevel(block)),
    blocks,
    belongs,
  );
  const [first, last] = [core[0], core.at(-1)];
  if (!first || !last) return [];

  const [start, end] = [blocks.indexOf(first), blocks.indexOf(last)];
  const parents = new Set(core.map((block) => block.box.parent));
  const continues = (block: Block) => parents.has(block.box.parent) && block.box.tag === "p";
  const afterHeadline = headline && blocks.indexOf(headline) < start ? blocks.indexOf(headline) : start;
  const standfirst = blocks.slice(afterHeadline, start).find((block) => belongs(block) && isStandfirst(block));
  const body = blocks.filter(
    (block, index) =>
      block === standfirst || (((index >= start && index <= end) || continues(block)) && belongs(block)),
  );
  // Layouts repeat a paragraph as a pull quote, or once for each screen size.
  const seen = new Set<string>();
  return body.filter(({ text }) => !seen.has(text) && seen.add(text));
}

/** From the first to the last paragraph that is styled like the bulk of the story, wherever Readability cut it. */
function mainRun(located: Block[], blocks: Block[], belongs: (block: Block) => boolean): Block[] {
  const lengths = new Map<string, number>();
  for (const block of located) lengths.set(styleOf(block), (lengths.get(styleOf(block)) ?? 0) + block.text.length);
  const least = totalLength(located) * 0.15;
  const isMain = (block: Block) => (lengths.get(styleOf(block)) ?? 0) >= least;
  const main = located.filter(isMain);
  if (!main[0]) return located;
  const article = closest(main[0], (box) => box.tag === "article" || box.tag === "main");
  const chosen = new Set(main);
  return blocks.filter(
    (block) =>
      chosen.has(block) ||
      (article && isProse(block) && isMain(block) && belongs(block) && closest(block, (box) => box === article)),
  );
}

function styleOf({ box }: Block): string {
  let style = box.tag;
  for (let outer = box.parent, depth = 0; outer && depth < 3; outer = outer.parent, depth++) {
    style += ` ${outer.tag}.${outer.element.classList.item(0) ?? ""}`;
  }
  return style;
}

function isStandfirst(block: Block): boolean {
  if (block.text.length < 50 || block.linkShare > 0.3) return false;
  const { box } = block;
  return (
    headingLevel(block) === 2 ||
    (box.tag === "p" && isProse(block)) ||
    STANDFIRST.test(namesOf(box)) ||
    (box.parent !== null && STANDFIRST.test(namesOf(box.parent)))
  );
}
