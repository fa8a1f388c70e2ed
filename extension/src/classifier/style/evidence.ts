/** Shares a score out among sentences, and picks the weightiest. Its twin is features/style/evidence.py. */

import type { Evidence, Field } from "@view/result.js";
import { codePointLength, firstWordMatches, WORD } from "../words";
import type { Counted } from "./ngrams";
import type { Splitter } from "./tokens";
import type { Spelling } from "./vocabulary";

const EACH_WAY = 3;
const MIN_WEIGHT = 0.05;
const MIN_SHARE_OF_STRONGEST = 0.2;
const MIN_PLAIN_WORDS = 3;
const MAX_WORDS = 70;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const hasEnoughWords = (folded: string[]): boolean =>
  folded.filter((word) => /^[A-Za-z]+$/.test(word)).length >= MIN_PLAIN_WORDS;
const startsLower = (word = ""): boolean => /^[a-z]/.test(word);

/** A feature's uses share its contribution. */
export function wordWeights(wordCount: number, { features, usedAt }: Counted, contributions: Float32Array): number[] {
  const weights = new Array<number>(wordCount).fill(0);
  features.forEach((feature, place) => {
    const words = usedAt.get(feature) ?? [];
    for (const word of words) weights[word] = (weights[word] ?? 0) + (contributions[place] ?? 0) / words.length;
  });
  return weights;
}

function passage(field: Field, source: string, from: number, to: number, weight: number): Evidence {
  const [start, text] = [codePointLength(source.slice(0, from)), source.slice(from, to)];
  return { field, start, end: start + codePointLength(text), text, weight };
}

/** The passages that may be shown: whole sentences of the article, without the page's furniture. */
export class Sentences {
  readonly #splitter: Splitter;
  readonly #sentenceEnd: RegExp;
  readonly #furniture: RegExp;

  constructor(splitter: Splitter, spelling: Spelling) {
    this.#splitter = splitter;
    this.#sentenceEnd = new RegExp(spelling.sentence_end);
    this.#furniture = new RegExp(spelling.furniture);
  }

  *ofHeadline(title: string, contributions: Float32Array): Generator<Evidence> {
    const words = firstWordMatches(title, this.#splitter.headline(title).length);
    const [first, last] = [words[0], words.at(-1)];
    if (first && last && hasEnoughWords(words.map((word) => this.#splitter.fold(word[0])))) {
      yield passage("title", title, first.index, last.index + last[0].length, sum([...contributions]));
    }
  }

  *ofText(text: string, words: RegExpExecArray[], weights: number[]): Generator<Evidence> {
    const folded = words.map((word) => this.#splitter.fold(word[0]));
    let [first, start, end] = [0, 0, 0];
    for (const [last, word] of words.entries()) {
      // A line that breaks off before a capital is a heading, byline or button.
      if (last === first || (text.slice(end, word.index).includes("\n") && !startsLower(folded[last]))) {
        [first, start] = [last, word.index];
      }
      end = word.index + word[0].length;
      const finished = this.#sentenceEnd.test(folded[last] ?? "") && !startsLower(folded[last + 1]);
      if (!finished && last + 1 - first < MAX_WORDS) continue;
      if (hasEnoughWords(folded.slice(first, last + 1)))
        yield passage("text", text, start, end, sum(weights.slice(first, last + 1)));
      first = last + 1;
    }
  }

  isFurniture({ field, text }: Evidence): boolean {
    const plain = Array.from(text.matchAll(WORD), ([word]) => this.#splitter.fold(word));
    return field === "text" && this.#furniture.test(plain.join(" ").toLowerCase());
  }
}

/** A few passages each way, the strongest first. */
export function strongest(candidates: Evidence[], isFurniture: (passage: Evidence) => boolean): Evidence[] {
  const chosen: Evidence[] = [];
  for (const candidate of candidates.sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))) {
    const floor = MIN_SHARE_OF_STRONGEST * Math.abs(chosen[0]?.weight ?? 0);
    if (Math.abs(candidate.weight) < Math.max(MIN_WEIGHT, floor)) break;
    const sameWay = chosen.filter((other) => other.weight * candidate.weight > 0).length;
    const isNew = chosen.every((other) => other.text !== candidate.text);
    if (sameWay < EACH_WAY && isNew && !isFurniture(candidate)) chosen.push(candidate);
  }
  return chosen;
}
