/** Tells the story from what sits in and around it: captions, sign-up boxes, cards for other stories. */

import { type Block, type Box, closest, headingLevel, lengthByBox, namesOf, totalLength } from "./blocks";

const FURNITURE_NAMES = new RegExp(
  "caption|credit|gallery|slideshow|carousel|swiper|newsletter|subscri(?!ber)|sign-?up|donat|promo|related|" +
    "recommend|read-?more|more-?stories|trending|popular|sidebar|comment(?!ary)|disqus|share|sharing|byline|" +
    "author|breadcrumb|disclaimer|copyright|footer|advert|sponsor|cookie|consent|timestamp|" +
    "(?<![a-z])(?:ads?|bio|cta|date|meta|rail|tags|modal|popup)(?![a-z])|" +
    // Utility classes that hide, unless another shows the element again on wide screens.
    "(?<!\\S)(?:hidden|hide|d-none|sr-only|visually-?hidden|screen-reader-text)(?!\\S|.*[:-](?:block|flex|grid))",
  "i",
);
const LONGEST_BLURB = 400;

/** Drops the cards that advertise other pages: a linked title with a short blurb after it. */
export function withoutCards(blocks: Block[], headline: Block | undefined): Block[] {
  const isBlurb = (block: Block) => block.text.length >= 50 && !isLink(block);
  const lengths = lengthByBox(blocks.filter(isBlurb));
  const cards = new Set<Box>();
  blocks.forEach((block, index) => {
    const isTitle = block !== headline && block.linkShare > 0.9 && (headingLevel(block) > 0 || block.text.length >= 40);
    const box = isTitle && closest(block, (outer) => lengths.has(outer));
    if (!box || (lengths.get(box) ?? 0) > LONGEST_BLURB) return;
    const blurb = blocks.slice(index + 1, index + 5).find(isBlurb);
    if (blurb && closest(blurb, (outer) => outer === box)) cards.add(box);
  });
  return blocks.filter((block) => block === headline || !closest(block, (box) => cards.has(box)));
}

/** Names that cover much of the story are not furniture, whatever they say ("post author-kim has-sidebar"). */
export function furnitureTest(story: Block[]): (block: Block) => boolean {
  const covered = new Map<string, number>();
  for (const [box, length] of lengthByBox(story)) covered.set(kindOf(box), (covered.get(kindOf(box)) ?? 0) + length);
  const much = totalLength(story) / 2;
  const known = new Map<Box, boolean>();

  function isFurniture(box: Box): boolean {
    let answer = known.get(box);
    if (answer === undefined) {
      const named = box.tag === "figure" || box.tag === "form" || FURNITURE_NAMES.test(namesOf(box));
      answer = named && (covered.get(kindOf(box)) ?? 0) < much;
      known.set(box, answer);
    }
    return answer;
  }

  return (block) => isLink(block) || closest(block, isFurniture) !== null;
}

function kindOf(box: Box): string {
  return `${box.tag} ${namesOf(box)}`;
}

/** A link that stands alone, as opposed to a sentence that happens to be linked. */
function isLink(block: Block): boolean {
  return block.linkShare > 0.75 && !/[.”"]$/.test(block.text);
}
