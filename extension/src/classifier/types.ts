/** What the browser module offers. The build publishes this, with the result, as its types. */

import type { Result } from "@view/result.js";

export interface Article {
  title?: string;
  text: string;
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
