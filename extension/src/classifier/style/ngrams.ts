/** Counts the known features of a field. Its twin is features/style/ngrams.py. */

import { START, type Tokens } from "./tokens";

const KEY_BASE = 1 << 15;
const [OPEN_QUOTE, CLOSE_QUOTE] = [1, 2];
const [OWN_VOICE, QUOTED] = [KEY_BASE - 2, KEY_BASE - 1];

/** For each token: whether it is quoted, and its feature alone, in its voice and after the token before it. */
export interface Features {
  quoted: number[];
  alone: number[];
  voiced: number[];
  paired: number[];
}

export interface Counted {
  /** In rising order. A blank, 0, leads so that it is never empty. */
  features: Int32Array;
  counts: Int32Array;
  /** For each feature, the word of each use. A pair is at its second word. */
  usedAt: Map<number, number[]>;
}

export function voicedOrAlone({ alone, voiced }: Features): number[] {
  return voiced.map((feature, token) => feature || (alone[token] ?? 0));
}

export function count({ words }: Tokens, { alone, voiced, paired }: Features): Counted {
  const usedAt = new Map<number, number[]>([[0, []]]);
  for (const row of [alone, voiced, paired]) {
    row.forEach((feature, token) => {
      const word = words[token] ?? 0;
      if (feature && !usedAt.get(feature)?.push(word)) usedAt.set(feature, [word]);
    });
  }
  const features = new Int32Array(usedAt.keys()).sort();
  return { features, counts: features.map((feature) => Math.max(1, usedAt.get(feature)?.length ?? 0)), usedAt };
}

/** Numbers the known keys from 1. The vocabulary holds them sorted, as the gaps between them. */
export class NgramTable {
  readonly #keys: Int32Array;
  readonly #maxQuoteTokens: number;

  constructor(gaps: number[], maxQuoteTokens: number) {
    this.#maxQuoteTokens = maxQuoteTokens;
    this.#keys = new Int32Array(gaps.length);
    // A plain loop: this runs once, before the engine has compiled anything, while a reader waits.
    for (let place = 0, key = 0; place < gaps.length; place++) this.#keys[place] = key += gaps[place] ?? 0;
  }

  /** An unknown feature is 0. */
  lookUp(ids: number[]): Features {
    const found: Features = { quoted: [], alone: [], voiced: [], paired: [] };
    let [previous, leftInQuote] = [START, 0];
    for (const token of ids) {
      if (token <= CLOSE_QUOTE) leftInQuote = token === OPEN_QUOTE ? this.#maxQuoteTokens : 0;
      const isQuoted = leftInQuote-- > 0;
      found.quoted.push(Number(isQuoted));
      found.alone.push(this.#number(token));
      found.voiced.push(this.#number((isQuoted ? QUOTED : OWN_VOICE) * KEY_BASE + token));
      found.paired.push(previous === START ? 0 : this.#number(previous * KEY_BASE + token));
      previous = token;
    }
    return found;
  }

  #number(key: number): number {
    const keys = this.#keys;
    let low = 0;
    let high = keys.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((keys[middle] ?? 0) < key) low = middle + 1;
      else high = middle;
    }
    return keys[low] === key ? low + 1 : 0;
  }
}
