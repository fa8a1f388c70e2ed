/** Splits text at white space. Its twin is snifftest/words.py. */

import mostPerWord from "@data/per_word.json" with { type: "json" };

// eslint-disable-next-line no-misleading-character-class -- each is meant alone, the joiners too
export const INVISIBLE = /[\u00ad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;

// What Python's str.split() keeps, which differs from \S at the ends of both ranges.
// eslint-disable-next-line no-control-regex
export const WORD = /[^\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/g;

const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;

export function codePointLength(text: string): number {
  return text.length - (text.match(SURROGATE_PAIR)?.length ?? 0);
}

/** Turns places in `text` from UTF-16 units into code points. */
export function codePointOffsets(text: string): (index: number) => number {
  const ends = Array.from(text.matchAll(SURROGATE_PAIR), ({ index }) => index + 2);
  return (index) => index - (ends.findLastIndex((end) => end <= index) + 1);
}

/** Whether there is more than its first words. */
export function goesOnAfter(text: string, words: RegExpExecArray[]): boolean {
  const last = words.at(-1);
  return text.slice(last ? last.index + last[0].length : 0).search(WORD) >= 0;
}

/** The first words, each with its place in `text` in UTF-16 units. */
export function firstWordMatches(text: string, count: number): RegExpExecArray[] {
  const limit = count * mostPerWord.characters;
  const head =
    text.length <= limit
      ? text
      : Array.from(text.slice(0, 2 * limit))
          .slice(0, limit)
          .join("");
  const words: RegExpExecArray[] = [];
  for (const word of head.matchAll(WORD)) {
    if (words.push(word) === count) break;
  }
  return words;
}

export function firstWords(text: string, count: number): string[] {
  return firstWordMatches(text, count).map((word) => word[0]);
}
