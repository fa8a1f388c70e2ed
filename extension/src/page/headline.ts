/** Finds the story's headline, and those of any other stories on an endless page. */

/// <reference lib="esnext.collection" />

import { type Block, type Box, countWords, proseIn } from "./blocks";
import type { Metadata } from "./metadata";
import { LIMITS, PATTERNS } from "./rules";

/** The heading that agrees best with the titles that the page gives itself. */
export function findHeadline(blocks: Block[], metadata: Metadata): Block | undefined {
  const titles = titlesOf(metadata);
  const [stated, site] = [titles.map(wordsOf), siteOf(metadata)];
  const linked = Map.groupBy(
    blocks.filter((block) => block.level && block.linkShare > 0.9),
    (block) => templateOf(block, 3),
  );
  let best: Block | undefined;
  let bestScore = 0.5;
  for (const block of blocks) {
    const { level, text } = block;
    if (!((level > 0 && level <= 3) || titles.includes(text)) || text.length > LIMITS.longest_title) continue;
    const [words, isLink] = [wordsOf(text), block.linkShare > 0.9];
    if (!words.size || overlap(words, site) === 1) continue;
    if (isLink && (linked.get(templateOf(block, 3))?.length ?? 0) > 1) continue; // One of the teasers.
    let score = Math.max(0, ...stated.map((title) => overlap(words, title)));
    // A headline is often reworded for search engines, so an h1 of some length needs no words in common.
    if (level === 1) score += words.size > LIMITS.site_name_words ? 0.61 : words.size > 2 ? 0.51 : 0.2;
    score -= (isLink ? 0.4 : 0) + (level ? 0 : 0.2);
    if (score > bestScore) [best, bestScore] = [block, score];
  }
  return best;
}

export function titleOf(headline: Block | undefined, metadata: Metadata): string {
  return headline?.text ?? titlesOf(metadata)[0] ?? "";
}

/** A single-page site keeps the tags of the story that it showed first. */
export function isDescribed(headline: Block | undefined, { storyTitles }: Metadata): boolean {
  if (!headline || !storyTitles.length) return !storyTitles.length;
  const words = wordsOf(headline.text);
  return storyTitles.some((title) => words.intersection(wordsOf(title)).size >= 0.25 * words.size);
}

/** `first`, and the headlines of the other whole stories that come from its template, in page order. */
export function findHeadlines(blocks: Block[], first: Block): Block[] {
  const own = storyBox(blocks, first);
  if (!own) return [first];
  const articleAround = (box: Box) => box.outwards().find((outer) => outer.tag === "article");
  const article = articleAround(own);
  return blocks.filter((block) => {
    if (block === first) return true;
    if (!block.level || block.level > Math.max(2, first.level) || block.linkShare >= 0.9) return false;
    const box = block.text !== first.text && countWords(block.text) >= 3 && storyBox(blocks, block);
    if (!box) return false;
    const opens = (outer: Box) => !proseIn(blocks.slice(outer.start, block.index));
    const [isTwin, isLong] = [block.box.kind === first.box.kind, countWords(block.text) >= LIMITS.headline_words];
    // Further headings inside one <article> start its sections.
    if (article) {
      const other = articleAround(box) ?? article;
      return !other.holds(first) && opens(other) && (block.level === 1 || !article.holds(block));
    }
    if (box !== own)
      return (
        opens(box) && !own.holds(block) && (isLong ? isTwin || box.kind === own.kind : isTwin && block.level === 1)
      );
    const under = blocks[block.index + 1];
    const isSigned = under !== undefined && !under.prose && under.text.toLowerCase().startsWith("by ");
    return ((isTwin && block.level === 1) || isSigned) && block.box.parent === first.box.parent && isLong;
  });
}

/** The kinds of the boxes around a block. */
export function templateOf(block: Block, depth: number): string {
  return block.box
    .outwards(() => depth-- > 0)
    .map((box) => box.kind)
    .join(" ");
}

/** The smallest box that holds the headline and a story's worth of prose after it. */
function storyBox(blocks: Block[], headline: Block): Box | undefined {
  let prose = 0;
  const enough = blocks
    .slice(headline.index + 1, headline.index + LIMITS.lookahead)
    .find((block) => (prose += block.prose) >= LIMITS.shortest_story);
  return enough && headline.box.around(enough.index);
}

function titlesOf(metadata: Metadata): string[] {
  const site = siteOf(metadata);
  return metadata.titles.map((title) => withoutSite(title, site)).filter((title) => overlap(wordsOf(title), site) < 1);
}

/** The words of the site's name, which is otherwise what the tab's title has besides the story's. */
function siteOf({ site, tabTitle }: Metadata): Set<string> {
  return wordsOf(site || tabTitle.replace(withoutSite(tabTitle, new Set()), ""));
}

function withoutSite(title: string, site: Set<string>): string {
  function isSite([part = "", separator = "", ...rest]: string[]): boolean {
    if (!separator) return false;
    if (overlap(wordsOf(part), site) >= 0.5) return true;
    const isName = countWords(part) <= LIMITS.site_name_words && !/(?:^| )\p{Ll}/u.test(part);
    // Headlines have dashes of their own, but no bars.
    return part.length < rest.join("").length && (/[|｜]/.test(separator) || isName);
  }
  // Parts, with their separators between them.
  const pieces = title.split(PATTERNS.title_separator);
  while (isSite(pieces.toReversed())) pieces.splice(-2);
  return pieces.slice(isSite(pieces) ? 2 : 0).join("");
}

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}_]+/gu));
}

function overlap(some: Set<string>, others: Set<string>): number {
  return some.intersection(others).size / Math.max(1, some.union(others).size);
}
