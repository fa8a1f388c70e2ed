/** Says when a model must stay silent. Its twin is snifftest/gate.py. */

import type { Reason } from "@view/result.js";
import { codePointLength, firstWords, INVISIBLE, WORD } from "./words";

export interface GateSettings {
  min_words: number;
  sample_words: number;
  english_words: string[];
  min_english_share: number;
  min_words_for_language: number;
  max_name_share?: number;
}

export class Gate {
  readonly #settings: GateSettings;
  readonly #readsText: boolean;
  readonly #english: Set<string>;

  constructor(settings: GateSettings, fields: string[]) {
    this.#settings = settings;
    this.#readsText = fields.includes("text");
    this.#english = new Set(
      settings.english_words.flatMap((word) => [
        word,
        word.charAt(0).toUpperCase() + word.slice(1),
        word.toUpperCase(),
      ]),
    );
  }

  reasonForSilence(title: string, text: string): Reason | null {
    const words = firstWords(text, this.#settings.sample_words);
    const judged = this.#readsText ? words : firstWords(title, this.#settings.sample_words);
    if (!this.#mayBeEnglish(words.length ? words : judged)) {
      // Results and rolls of names have too few small words to show a language.
      const names = words.filter((word) => /^[A-Z0-9]/.test(word)).length;
      return names > (this.#settings.max_name_share ?? 1) * words.length ? "not_article" : "not_english";
    }
    if (judged.length < this.#settings.min_words) return "too_short";
    return null;
  }

  #mayBeEnglish(words: string[]): boolean {
    const visible = words.join(" ").replace(INVISIBLE, "");
    if (words.length >= this.#settings.min_words_for_language) {
      return this.#hasEnglishWords(words) || this.#hasEnglishWords(visible.match(WORD) ?? []);
    }
    // Too few words to count, as in scripts without spaces: only another script is telling.
    return 2 * visible.replace(/\P{ASCII}/gu, "").length >= codePointLength(visible);
  }

  #hasEnglishWords(words: string[]): boolean {
    return words.filter((word) => this.#english.has(word)).length >= this.#settings.min_english_share * words.length;
  }
}
