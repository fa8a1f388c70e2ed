/** The classifier and the result that every interface gives. The build publishes this as the module's types. */

export type Verdict = "reliable" | "unreliable" | "satire" | "unsure" | "unscored";
export type Reason = "too_short" | "not_english" | "not_article";
export type Field = "title" | "text";

export interface Article {
  title?: string;
  text: string;
}

export interface Probabilities {
  reliable: number;
  unreliable: number;
  satire: number;
}

/** Offsets count code points of the caller's text. A positive weight points away from reliable. */
export interface Evidence {
  field: Field;
  start: number;
  end: number;
  text: string;
  weight: number;
}

export interface Result {
  verdict: Verdict;
  reason: Reason | null;
  probabilities: Probabilities | null;
  evidence: Evidence[];
  model: string;
}

/** Bounds on suspicion, which is 1 - p(reliable). Between them the verdict is "unsure". */
export interface Thresholds {
  reliable: number;
  flagged: number;
}

export interface Classifier {
  version: string;
  thresholds: Thresholds;
  classify: (article: Article) => Promise<Result>;
}

/** Loads a folder written by `snifftest export`. In Node it may be a path. */
export type LoadClassifier = (folder: string | URL) => Promise<Classifier>;
