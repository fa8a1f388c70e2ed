/** What the browser module offers. The build publishes this, with the result, as its types. */

import type { Declared, Result, Standing } from "@view/result.js";

export interface Article {
  title?: string;
  text: string;
  /** The address really reached, never the one that the page claims. */
  url?: string | null;
  declared?: Declared[];
}

/** A public list. `name` reads after "by", and `dispute` is where to object to an entry. */
export interface CatalogueEntry {
  id: string;
  name: string;
  about: string;
  home: string;
  licence: string;
  credit: string;
  dispute: string;
  files: { address: string }[];
}

/** One of the catalogue's lists, as `readList` gives it and `snifftest lists update` stores it. */
export interface StoredList {
  id: string;
  /** The day on which it was fetched. */
  date: string;
  count: number;
  /** `sites` is one string, with spaces between, because that is the quickest to load. */
  groups: { standing: Standing | null; says: string; date: string; sites: string }[];
}

/** A list of the reader's own. A path of "" covers the whole site. */
export interface RatingList {
  name: string;
  date?: string;
  entries: Record<string, [path: string, rating: string][]>;
}

/** Each wins over the one before. `trusted` has true for a site that the reader trusts, and false for distrust. */
export interface Lists {
  lists?: StoredList[];
  own?: RatingList[];
  trusted?: Record<string, boolean>;
}

/** Bounds on suspicion, which is 1 - p(reliable). Between them the verdict is "unsure". */
export interface Thresholds {
  reliable: number;
  flagged: number;
}

export interface Classifier {
  version: string;
  thresholds: Thresholds;
  /** With `evidence: false`, `evidence` and `signs` are empty, and the rest is the same, at least twice as fast. */
  classify: (article: Article, options?: { evidence?: boolean }) => Promise<Result>;
}

/** Loads a folder written by `snifftest export`. In Node it may be a path. */
export type LoadClassifier = (folder: string | URL, lists?: Lists) => Promise<Classifier>;

/**
 * `texts` has the text of each of the list's `files`, in order, and `lastCount` is the last good copy's `count`.
 * Throws an error that says why, if a file is cut short or has another shape.
 */
export type ReadList = (id: string, texts: string[], lastCount?: number) => StoredList;
