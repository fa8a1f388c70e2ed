/** Shares a score out among sentences, and picks the weightiest. Its twin is features/style/evidence.py. */

import type { Evidence, Field } from "@view/result.js";
import { codePointOffsets, firstWordMatches, WORD } from "../words";
import type { Counted } from "./ngrams";
import type { Splitter } from "./tokens";
import type { Constants, Spelling } from "./vocabulary";

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
export const startsLower = (word = ""): boolean => /^[a-z]/.test(word);

/** A feature's uses share its contribution. */
export function wordWeights(wordCount: number, { features, usedAt }: Counted, contributions: Float32Array): number[] {
  const weights = new Array<number>(wordCount).fill(0);
  features.forEach((feature, place) => {
    const words = usedAt.get(feature) ?? [];
    for (const word of words) weights[word] = (weights[word] ?? 0) + (contributions[place] ?? 0) / words.length;
  });
  return weights;
}

function passagesOf(field: Field, source: string): (from: number, to: number, weight: number) => Evidence {
  const offset = codePointOffsets(source);
  return (from, to, weight) => ({ field, start: offset(from), end: offset(to), text: source.slice(from, to), weight });
}

/** The passages that may be shown: whole sentences of the article, without the page's furniture. */
export class Passages {
  readonly #constants: Constants;
  readonly #splitter: Splitter;
  readonly #sentenceEnd: RegExp;
  readonly #furniture: RegExp;

  constructor(splitter: Splitter, spelling: Spelling, constants: Constants) {
    this.#constants = constants;
    this.#splitter = splitter;
    this.#sentenceEnd = new RegExp(spelling.sentence_end);
    this.#furniture = new RegExp(spelling.furniture);
  }

  *ofHeadline(title: string, contributions: Float32Array): Generator<Evidence> {
    const words = firstWordMatches(title, this.#splitter.headline(title).length);
    const [first, last] = [words[0], words.at(-1)];
    if (first && last && this.#hasEnoughWords(words.map((word) => this.#splitter.fold(word[0])))) {
      yield passagesOf("title", title)(first.index, last.index + last[0].length, sum([...contributions]));
    }
  }

  *ofText(text: string, words: RegExpExecArray[], weights: number[]): Generator<Evidence> {
    const folded = words.map((word) => this.#splitter.fold(word[0]));
    const passage = passagesOf("text", text);
    let [first, start, end] = [0, 0, 0];
    for (const [last, word] of words.entries()) {
      // A line that breaks off before a capital is a heading, byline or button.
      if (last === first || (text.slice(end, word.index).includes("\n") && !startsLower(folded[last]))) {
        [first, start] = [last, word.index];
      }
      end = word.index + word[0].length;
      const finished = this.#sentenceEnd.test(folded[last] ?? "") && !startsLower(folded[last + 1]);
      if (!finished && last + 1 - first < this.#constants.max_evidence_words) continue;
      if (this.#hasEnoughWords(folded.slice(first, last + 1)))
        yield passage(start, end, sum(weights.slice(first, last + 1)));
      first = last + 1;
    }
  }

  /** A few passages each way, the strongest first. */
  strongest(candidates: Evidence[]): Evidence[] {
    const { min_share_of_strongest, min_evidence_weight, evidence_each_way } = this.#constants;
    const chosen: Evidence[] = [];
    for (const candidate of candidates.sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))) {
      const floor = min_share_of_strongest * Math.abs(chosen[0]?.weight ?? 0);
      if (Math.abs(candidate.weight) < Math.max(min_evidence_weight, floor)) break;
      const sameWay = chosen.filter((other) => other.weight * candidate.weight > 0).length;
      const isNew = chosen.every((other) => other.text !== candidate.text);
      if (sameWay < evidence_each_way && isNew && !this.#isFurniture(candidate)) chosen.push(candidate);
    }
    return chosen;
  }

  #hasEnoughWords(folded: string[]): boolean {
    return folded.filter((word) => /^[A-Za-z]+$/.test(word)).length >= this.#constants.min_evidence_words;
  }

  #isFurniture({ field, text }: Evidence): boolean {
    const plain = Array.from(text.matchAll(WORD), ([word]) => this.#splitter.fold(word));
    return field === "text" && this.#furniture.test(plain.join(" ").toLowerCase());
  }
}
