/** The content of vocabulary.json for a style model, as the style recipe writes it. */

import format1 from "@data/format_1_constants.json" with { type: "json" };
import type { SignName } from "@view/result.js";

export interface Spelling {
  fold: Record<string, string>;
  rules: [pattern: string, mark: string | null][];
  outlet_suffix: string;
  sentence_end: string;
  furniture: string;
}

export type Constants = typeof format1;

export interface StyleVocabulary {
  max_words: number;
  constants: Constants;
  spelling: Spelling;
  marks: string[];
  words: string[];
  also_names: string[];
  read_as: Record<string, string>;
  title_features: number[];
  text_features: number[];
}

export interface SentenceVocabulary extends StyleVocabulary {
  constants: Constants &
    Record<"stops" | "closers" | "trailing_marks", string[]> &
    Record<
      | "shout_reach"
      | "chunk_tokens"
      | "sentence_chunks"
      | "min_warning_weight"
      | "max_sign_words"
      | "min_share_of_best_word",
      number
    >;
  /** The least score at which each sign is shown, in the network's order. */
  signs: Partial<Record<SignName, number | null>>;
}

export function fromFormat1(json: object): StyleVocabulary {
  const { namesakes, ties, ...rest } = json as StyleVocabulary & { namesakes: string[]; ties: Record<string, string> };
  return { ...rest, also_names: namesakes, read_as: ties, constants: format1 };
}
