/** Turns the network's scores for a sentence into signs. Its twin is features/style/signs.py. */

import type { Field, Sign, SignName } from "@view/result.js";
import { codePointOffsets } from "../words";
import { startsLower } from "./evidence";
import type { Splitter } from "./tokens";
import type { SentenceVocabulary } from "./vocabulary";

export interface Weighed {
  word: RegExpExecArray;
  /** How far it points to the sign. */
  weight: number;
}

export function signMarker(
  field: Field,
  source: string,
  splitter: Splitter,
  constants: SentenceVocabulary["constants"],
) {
  const offset = codePointOffsets(source);
  const endOf = ({ word }: Weighed) => word.index + word[0].length;

  /** A heading or a byline has no full stop, and so runs on into the sentence after it. */
  function lines(words: Weighed[]): Weighed[][] {
    const found: Weighed[][] = [];
    words.forEach((each, place) => {
      const before = words[place - 1];
      const isBroken = before && source.slice(endOf(before), each.word.index).includes("\n");
      if (!before || (isBroken && !startsLower(splitter.fold(each.word[0])))) found.push([]);
      found.at(-1)?.push(each);
    });
    return found;
  }

  /** The word without the marks around it. */
  function letters({ word }: Weighed): [number, number] {
    const isLetter = Array.from(word[0], (character) => /^[A-Za-z0-9]+$/.test(splitter.fold(character)));
    const [start, first] = [offset(word.index), isLetter.indexOf(true)];
    return first < 0 ? [start, start + isLetter.length] : [start + first, start + isLetter.lastIndexOf(true) + 1];
  }

  return (sign: SignName, words: Weighed[]): Sign[] => {
    const ranked = words.toSorted((a, b) => b.weight - a.weight);
    const [best] = ranked;
    const line = lines(words).find((each) => best && each.includes(best)) ?? [];
    const [first, last] = [line[0], line.at(-1)];
    if (!best || !first || !last) return [];
    const least = Math.max(0, constants.min_share_of_best_word * best.weight);
    const deciding = ranked.filter((each) => line.includes(each) && each.weight > least);
    const [start, end] = [first.word.index, endOf(last)];
    const marked = deciding.slice(0, constants.max_sign_words).map(letters);
    marked.sort(([a], [b]) => a - b);
    return [{ sign, field, start: offset(start), end: offset(end), text: source.slice(start, end), words: marked }];
  };
}
