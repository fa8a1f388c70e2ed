/** Finds the known tokens and token pairs of a field. Its twin is features/style/ngrams.py. */

const KEY_BASE = 1 << 15;

/** One use of a known feature, at a word. A pair is at its second word. */
export interface Use {
  feature: number;
  word: number;
}

/** Numbers the known keys from 1. The vocabulary holds them sorted, as the gaps between them. */
export class NgramTable {
  readonly #keys: Int32Array;

  constructor(gaps: number[]) {
    let key = 0;
    this.#keys = new Int32Array(gaps).map((gap) => (key += gap));
  }

  /** A token makes no pair with itself, so one name reads like three. */
  uses(tokensByWord: number[][]): Use[] {
    const uses: Use[] = [];
    let previous = 0;
    tokensByWord.forEach((tokens, word) => {
      for (const token of tokens) {
        for (const key of previous && previous !== token ? [token, previous * KEY_BASE + token] : [token]) {
          const feature = this.#number(key);
          if (feature) uses.push({ feature, word });
        }
        previous = token;
      }
    });
    return uses;
  }

  #number(key: number): number {
    let [low, high] = [0, this.#keys.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#keys[middle] ?? 0) < key) low = middle + 1;
      else high = middle;
    }
    return this.#keys[low] === key ? low + 1 : 0;
  }
}

/** The distinct features in rising order, after a 0 that keeps the vector from being empty. */
export function present(uses: Use[]): Int32Array {
  return Int32Array.from(new Set([0, ...uses.map((use) => use.feature)])).sort();
}
