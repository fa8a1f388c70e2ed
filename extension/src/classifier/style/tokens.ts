/** Turns each run of non-space characters into token ids. Its twin is features/style/tokens.py. */

import { firstWords } from "../words";
import type { Constants, Spelling, StyleVocabulary } from "./vocabulary";

/** The token that leads each article. */
export const START = 0;

/** A field as tokens, and the word that each came from. START is word -1. */
export interface Tokens {
  ids: number[];
  words: number[];
}

const isUpperCase = (ascii: string): boolean => /[A-Z]/.test(ascii) && !/[a-z]/.test(ascii);

/** Cuts a run such as `“Don’t,”` into pieces: words as they were typed, and marks such as `<open>`. */
export class Splitter {
  readonly #constants: Constants;
  readonly #fold: Spelling["fold"];
  readonly #marks: (string | null)[];
  readonly #piece: RegExp;
  readonly #outletSuffix: RegExp;

  constructor(spelling: Spelling, constants: Constants) {
    this.#constants = constants;
    this.#fold = spelling.fold;
    this.#marks = spelling.rules.map(([, mark]) => mark);
    this.#piece = new RegExp(spelling.rules.map(([pattern]) => `(${pattern})`).join("|"), "g");
    this.#outletSuffix = new RegExp(spelling.outlet_suffix);
  }

  fold(word: string): string {
    return this.#toAscii(word).slice(0, this.#constants.max_word_characters);
  }

  pieces(word: string): string[] {
    if (/^[A-Za-z]+$/.test(word)) return [word.slice(0, this.#constants.max_word_characters)];
    return Array.from(
      this.fold(word).matchAll(this.#piece),
      (found) => this.#marks[found.slice(1).findIndex(Boolean)] ?? found[0],
    );
  }

  /** The title's words up to the outlet's name. Capitals throughout are house style, not shouting. */
  headline(title: string): string[] {
    const words = firstWords(title, this.#constants.max_title_words);
    let line = this.#toAscii(words.join(" ")).slice(0, this.#constants.max_title_characters);
    for (let head; (head = this.#outletSuffix.exec(line)?.[1]);) line = head;
    return (isUpperCase(line) ? line.toLowerCase() : line).split(" ");
  }

  #toAscii(text: string): string {
    return text.replace(/\P{ASCII}/gu, (character) => this.#fold[character] ?? "");
  }
}

/** Only common words keep their identity. Every name is one token, so that no name can sway a verdict. */
export class Tokeniser {
  readonly splitter: Splitter;
  readonly name: number;
  readonly shout: number;
  readonly #constants: Constants;
  readonly #ids = new Map<string, number>();
  readonly #lastPlainWord: number;
  readonly #rareWord: number;

  constructor({ spelling, constants, marks, words, also_names, read_as }: StyleVocabulary) {
    this.splitter = new Splitter(spelling, constants);
    this.#constants = constants;
    marks.concat(words, also_names).forEach((token, place) => this.#ids.set(token, place + 1));
    this.#lastPlainWord = marks.length + words.length;
    for (const [word, token] of Object.entries(read_as)) this.#ids.set(word, this.idOf(token));
    this.name = this.idOf("<name>");
    this.#rareWord = this.idOf("<word>");
    this.shout = this.idOf("<shout>");
  }

  idOf(token: string): number {
    return this.#ids.get(token) ?? 0;
  }

  text(words: string[]): Tokens {
    return this.#read(words, (piece) => (this.#constants.case_blind ? this.#blind(piece) : [this.#asTyped(piece)]));
  }

  title(words: string[]): Tokens {
    return this.#read(words, (piece) => this.#inTitle(piece));
  }

  #read(words: string[], tokensOf: (piece: string) => number[]): Tokens {
    const tokens = { ids: [START], words: [-1] };
    words.forEach((word, place) => {
      for (const piece of this.splitter.pieces(word)) {
        for (const id of tokensOf(piece)) {
          tokens.ids.push(id);
          tokens.words.push(place);
        }
      }
    });
    return tokens;
  }

  #asTyped(piece: string): number {
    const token = this.#ids.get(piece.toLowerCase());
    if (!/^[A-Z]/.test(piece)) return this.#ids.get(piece) ?? token ?? this.#rareWord;
    return this.#ids.get(piece) ?? (token && this.#isShouted(piece, token) ? this.shout : this.name);
  }

  #blind(piece: string): number[] {
    return /^[A-Z]/.test(piece) ? this.#inTitle(piece) : [this.#ids.get(piece.toLowerCase()) ?? this.#rareWord];
  }

  /** Blind to initial capitals, which in a headline are house style. */
  #inTitle(piece: string): number[] {
    const token = this.#ids.get(piece.toLowerCase()) ?? this.name;
    const shown = token <= this.#lastPlainWord ? token : this.name;
    return this.#isShouted(piece, token) ? [shown, this.shout] : [shown];
  }

  #isShouted(piece: string, token: number): boolean {
    const isPlainWord = token !== this.name && token <= this.#lastPlainWord;
    return isPlainWord && piece.length >= this.#constants.min_shout_letters && isUpperCase(piece);
  }
}
