/** Counts the known features of a field. Its twin is features/style/ngrams.py. */

const KEY_BASE = 1 << 15;
const [OPEN_QUOTE, CLOSE_QUOTE] = [1, 2];
const [OWN_VOICE, QUOTED] = [KEY_BASE - 2, KEY_BASE - 1];
const MAX_QUOTE_TOKENS = 80;

export interface Counted {
  /** In rising order. A filler, 0, leads so that it is never empty. */
  features: Int32Array;
  counts: Int32Array;
  /** For each feature, the word of each use. A pair is at its second word. */
  usedAt: Map<number, number[]>;
}

/** Numbers the known keys from 1. The vocabulary holds them sorted, as the gaps between them. */
export class NgramTable {
  readonly #keys: Int32Array;

  constructor(gaps: number[]) {
    this.#keys = new Int32Array(gaps.length);
    // A plain loop: this runs once, before the engine has compiled anything, while a reader waits.
    for (let place = 0, key = 0; place < gaps.length; place++) this.#keys[place] = key += gaps[place] ?? 0;
  }

  /** Each token counts alone, in its voice, and paired with the one before it. */
  count(tokensByWord: number[][]): Counted {
    const usedAt = new Map<number, number[]>([[0, []]]);
    let [previous, leftInQuote] = [0, 0];
    tokensByWord.forEach((tokens, word) => {
      for (const token of tokens) {
        if (token <= CLOSE_QUOTE) leftInQuote = token === OPEN_QUOTE ? MAX_QUOTE_TOKENS : 0;
        const voice = leftInQuote-- > 0 ? QUOTED : OWN_VOICE;
        for (const first of previous ? [0, voice, previous] : [0, voice]) {
          const feature = this.#number(first * KEY_BASE + token);
          if (feature && !usedAt.get(feature)?.push(word)) usedAt.set(feature, [word]);
        }
        previous = token;
      }
    });
    const features = new Int32Array(usedAt.keys()).sort();
    return { features, counts: features.map((feature) => Math.max(1, usedAt.get(feature)?.length ?? 0)), usedAt };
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
