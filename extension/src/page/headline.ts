/** Finds the article's headline, without the site's name. */

import { type Block, headingLevel } from "./blocks";

const SEPARATOR = / [-|–—·•»:]{1,2} /;

/** The heading that agrees best with the titles that the page gives itself. */
export function findHeadline(blocks: Block[], titles: string[]): Block | undefined {
  const titleWords = titles.map((title) => new Set(wordsOf(withoutSiteName(title))));
  let best: Block | undefined;
  let bestScore = 0.6;
  for (const block of blocks) {
    const level = headingLevel(block);
    if (level < 1 || level > 3) continue;
    const words = new Set(wordsOf(block.text));
    // A headline is often reworded for search engines, so an h1 of some length needs few words in common.
    const bonus = level === 1 && words.size >= 3 && block.linkShare < 1 ? 0.55 : 0;
    const score = bonus + Math.max(0, ...titleWords.map((title) => overlap(words, title)));
    if (score > bestScore) [best, bestScore] = [block, score];
  }
  return best;
}

/** Drops a short first or last part, as in "Bridge reopens | The Courier". */
export function withoutSiteName(title: string): string {
  return title.split(SEPARATOR).reduce((longest, part) => (part.length > longest.length ? part : longest));
}

function wordsOf(text: string): string[] {
  return text
    .toLowerCase()
    .split(/[\s!-/:-@[-`‘-”]+/)
    .filter(Boolean);
}

function overlap(some: Set<string>, others: Set<string>): number {
  const shared = [...some].filter((word) => others.has(word)).length;
  return shared / Math.max(1, some.size + others.size - shared);
}
