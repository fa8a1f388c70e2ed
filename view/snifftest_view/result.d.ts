/** The result that every interface gives. Its twin is snifftest/result.py. */

export type Verdict = "reliable" | "unreliable" | "satire" | "unsure" | "unscored";
export type Reason = "too_short" | "not_english" | "not_article";
export type Field = "title" | "text";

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
