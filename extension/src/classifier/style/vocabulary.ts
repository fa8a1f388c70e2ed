/** The content of vocabulary.json for a style model, as the style recipe writes it. */

export interface Spelling {
  fold: Record<string, string>;
  rules: [pattern: string, mark: string | null][];
  outlet_suffix: string;
  sentence_end: string;
  furniture: string;
}

export interface StyleVocabulary {
  max_words: number;
  spelling: Spelling;
  marks: string[];
  words: string[];
  namesakes: string[];
  ties: Record<string, string>;
  title_features: number[];
  text_features: number[];
}
