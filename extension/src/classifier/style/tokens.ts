/** Turns each run of non-space characters into token ids. Its twin is features/style/tokens.py. */

import { firstWords } from "../words";
import type { Spelling, StyleVocabulary } from "./vocabulary";

const MIN_SHOUT_LETTERS = 3;
const MAX_WORD_CHARACTERS = 200;
const MAX_TITLE_WORDS = 50;
const MAX_TITLE_CHARACTERS = 400;

const isUpperCase = (ascii: string): boolean => /[A-Z]/.test(ascii) && !/[a-z]/.test(ascii);

/** Cuts a run such as `“Don’t,”` into pieces: words as they were typed, and marks such as `<open>`. */
export class Splitter {
  readonly #fold: Spelling["fold"];
  readonly #marks: (string | null)[];
  readonly #piece: RegExp;
  readonly #outletSuffix: RegExp;

  constructor(spelling: Spelling) {
    this.#fold = spelling.fold;
    this.#marks = spelling.rules.map(([, mark]) => mark);
    this.#piece = new RegExp(spelling.rules.map(([pattern]) => `(${pattern})`).join("|"), "g");
    this.#outletSuffix = new RegExp(spelling.outlet_suffix);
  }

  fold(word: string): string {
    return this.#toAscii(word).slice(0, MAX_WORD_CHARACTERS);
  }

  pieces(word: string): string[] {
    if (/^[A-Za-z]+$/.test(word)) return [word.slice(0, MAX_WORD_CHARACTERS)];
    return Array.from(
      this.fold(word).matchAll(this.#piece),
      (found) => this.#marks[found.slice(1).findIndex(Boolean)] ?? found[0],
    );
  }

  /** The title's words up to the outlet's name. Capitals throughout are house style, not shouting. */
  headline(title: string): string[] {
    let line = this.#toAscii(firstWords(title, MAX_TITLE_WORDS).join(" ")).slice(0, MAX_TITLE_CHARACTERS);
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
  readonly #ids = new Map<string, number>();
  readonly #lastPlainWord: number;
  readonly #name: number;
  readonly #rareWord: number;
  readonly #shout: number;

  constructor({ spelling, marks, words, namesakes, ties }: StyleVocabulary) {
    this.splitter = new Splitter(spelling);
    marks.concat(words, namesakes).forEach((token, place) => this.#ids.set(token, place + 1));
    this.#lastPlainWord = marks.length + words.length;
    const idOf = (token: string): number => this.#ids.get(token) ?? 0;
    for (const [word, token] of Object.entries(ties)) this.#ids.set(word, idOf(token));
    this.#name = idOf("<name>");
    this.#rareWord = idOf("<word>");
    this.#shout = idOf("<shout>");
  }

  inText(word: string): number[] {
    return this.splitter.pieces(word).map((piece) => this.#ids.get(piece) ?? this.#unlisted(piece));
  }

  /** Blind to initial capitals, which in a headline are house style. */
  inTitle(word: string): number[] {
    return this.splitter.pieces(word).flatMap((piece) => {
      const token = this.#ids.get(piece.toLowerCase()) ?? this.#name;
      const shown = token <= this.#lastPlainWord ? token : this.#name;
      return this.#isShouted(piece, token) ? [shown, this.#shout] : [shown];
    });
  }

  #unlisted(piece: string): number {
    const token = this.#ids.get(piece.toLowerCase());
    if (!/^[A-Z]/.test(piece)) return token ?? this.#rareWord;
    return token && this.#isShouted(piece, token) ? this.#shout : this.#name;
  }

  #isShouted(piece: string, token: number): boolean {
    const isPlainWord = token !== this.#name && token <= this.#lastPlainWord;
    return isPlainWord && piece.length >= MIN_SHOUT_LETTERS && isUpperCase(piece);
  }
}
