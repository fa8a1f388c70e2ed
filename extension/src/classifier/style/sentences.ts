/** Lays an article's sentences out for the network. Its twin, features/style/sentences.py, says how. */

import type { Tokeniser, Tokens } from "./tokens";
import type { SentenceVocabulary } from "./vocabulary";

type Constants = SentenceVocabulary["constants"];

export function longestSentence({ chunk_tokens, sentence_chunks }: Constants): number {
  return chunk_tokens * sentence_chunks - 1;
}

/** A run of capitals is one shout, and a name of any length is one name. */
export function withRunsJoined({ ids, words }: Tokens, { name, shout }: Tokeniser, { shout_reach }: Constants): Tokens {
  const isKept = ids.map((id, place) =>
    id === shout
      ? !ids.slice(place + 1, place + 1 + shout_reach).includes(shout)
      : id !== name || ids[place - 1] !== name,
  );
  return { ids: ids.filter((_, place) => isKept[place]), words: words.filter((_, place) => isKept[place]) };
}

/** The number of tokens in each sentence. */
export function sentenceLengths(ids: number[], tokeniser: Tokeniser, constants: Constants): number[] {
  const among = (marks: string[]) => {
    const listed = marks.map((mark) => tokeniser.idOf(mark));
    return (place: number) => listed.includes(ids[place] ?? -1);
  };
  const [isStop, isCloser, isTrailing] = [
    among(constants.stops),
    among(constants.closers),
    among(constants.trailing_marks),
  ];
  const lengths: number[] = [];
  let first = 0;
  for (let place = 1; place < ids.length; place++) {
    const followsStop = isStop(place - 1) || (isCloser(place - 1) && isStop(place - 2));
    if ((followsStop && !isTrailing(place)) || place - first === longestSentence(constants)) {
      lengths.push(place - first);
      first = place;
    }
  }
  return [...lengths, ids.length - first];
}

export class Layout {
  /** Where each token goes. */
  readonly places: number[] = [];
  /** Each sentence's chunks in turn, numbered from 1 and padded with zeros. */
  readonly chunks: Int32Array;
  readonly size: number;

  constructor(lengths: number[], { chunk_tokens, sentence_chunks }: Constants) {
    this.chunks = new Int32Array(lengths.length * sentence_chunks);
    let used = 0;
    lengths.forEach((length, sentence) => {
      for (let token = 0; token < length; token++) this.places.push(used * chunk_tokens + token);
      for (let step = 0; step * chunk_tokens <= length; step++) this.chunks[sentence * sentence_chunks + step] = ++used;
    });
    this.size = used * chunk_tokens;
  }

  /** A value for each token, in its place among the blanks. */
  spread(values: number[]): Int32Array {
    const row = new Int32Array(this.size);
    this.places.forEach((place, token) => (row[place] = values[token] ?? 0));
    return row;
  }
}
