/** Shares a score out among sentences, and picks the weightiest. Its twin is features/style/evidence.py. */

import type { Evidence, Field } from "../result";
import { codePointLength, firstWordMatches } from "../words";
import { present, type Use } from "./ngrams";
import type { Splitter } from "./tokens";
import type { Spelling } from "./vocabulary";

const EACH_WAY = 3;
const MIN_WEIGHT = 0.05;
const MIN_SHARE_OF_STRONGEST = 0.2;
const MIN_WORDS = 4;
const MAX_WORDS = 70;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const startsLower = (word = ""): boolean => /^[a-z]/.test(word);

/** A feature counts once however often it is used, so its uses share it. */
export function wordWeights(wordCount: number, uses: Use[], contributions: Float32Array): number[] {
  const counts = new Map<number, number>();
  for (const { feature } of uses) counts.set(feature, (counts.get(feature) ?? 0) + 1);
  const shares = new Map(
    Array.from(present(uses), (feature, place) => [feature, (contributions[place] ?? 0) / (counts.get(feature) ?? 1)]),
  );
  const weights = new Array<number>(wordCount).fill(0);
  for (const { feature, word } of uses) weights[word] = (weights[word] ?? 0) + (shares.get(feature) ?? 0);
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

  *ofHeadline(title: string, weights: number[]): Generator<Evidence> {
    const words = firstWordMatches(title, weights.length);
    const [first, last] = [words[0], words.at(-1)];
    if (first && last && words.length >= MIN_WORDS) {
      yield passage("title", title, first.index, last.index + last[0].length, sum(weights));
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
      const weight = sum(weights.slice(first, last + 1));
      const isWorthShowing = last + 1 - first >= MIN_WORDS && Math.abs(weight) >= MIN_WEIGHT;
      if (isWorthShowing && !this.#furniture.test(folded.slice(first, last + 1).join(" ").toLowerCase())) {
        yield passage("text", text, start, end, weight);
      }
      first = last + 1;
    }
  }
}

/** A few passages each way, the strongest first. */
export function strongest(candidates: Evidence[]): Evidence[] {
  const chosen: Evidence[] = [];
  for (const candidate of candidates.sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))) {
    const floor = MIN_SHARE_OF_STRONGEST * Math.abs(chosen[0]?.weight ?? 0);
    if (Math.abs(candidate.weight) < Math.max(MIN_WEIGHT, floor)) break;
    const sameWay = chosen.filter((other) => other.weight * candidate.weight > 0).length;
    if (sameWay < EACH_WAY && chosen.every((other) => other.text !== candidate.text)) chosen.push(candidate);
  }
  return chosen;
}
