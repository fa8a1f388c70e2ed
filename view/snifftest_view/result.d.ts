/** The result that every interface gives. Its twin is snifftest/result.py. */

export type Verdict = "reliable" | "unreliable" | "satire" | "unsure" | "unscored";
export type Reason = "too_short" | "not_english" | "not_article";
export type Field = "title" | "text";
export type SignName = "loaded" | "conspiracy" | "alarm" | "pressure" | "miracle" | "vague" | "sourced";
export type Caveat = "too_long" | "more_pages" | "unsure_story";
export type Declared = "sponsored" | "satire" | "opinion" | "factcheck";
export type Standing = "unreliable" | "impostor" | "satire" | "state" | "partisan" | "mixed" | "credible";
export type Advice = "warning" | "satire" | "caution" | "credible" | "none";
export type Ground = "outlet" | "declared" | "writing";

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

/** A sentence that shows a sign. `words` are the deciding words, by offsets in the same field. */
export interface Sign {
  sign: SignName;
  field: Field;
  start: number;
  end: number;
  text: string;
  words: [start: number, end: number][];
}

/** What one list says of a site. `dispute` is where to object, or null for the reader's own lists. */
export interface Listing {
  name: string;
  says: string;
  date: string;
  standing: Standing | null;
  dispute: string | null;
}

/** `lists` begins with the entry that gave the standing, unless the address alone shows an impostor. */
export interface Outlet {
  site: string;
  standing: Standing | null;
  imitates: string | null;
  lists: Listing[];
}

/** What the model makes of the words alone. */
export interface Writing {
  verdict: Verdict;
  reason: Reason | null;
  probabilities: Probabilities | null;
  evidence: Evidence[];
  model: string;
  signs: Sign[];
  caveats: Caveat[];
}

export interface Result extends Writing {
  advice: Advice;
  /** The reading that the advice rests on, and null when the advice is "none". */
  ground: Ground | null;
  outlet: Outlet | null;
  declared: Declared[];
}
