/** The public lists, and how to read each. Its twin is snifftest/outlets/catalogue.py. */

import catalogue from "@data/catalogue.json" with { type: "json" };
import type { Standing } from "@view/result.js";
import type { CatalogueEntry } from "../classifier/types";

/** A row takes the first rule whose patterns all match its columns. A rule with no standing only informs. */
export interface Rule {
  when?: Record<string, string>;
  standing?: Standing;
  says: string;
  date?: string;
}

/** A file with no `column` has one site a line, and no header. */
export interface ListFile {
  address: string;
  column?: string;
  whole_sites?: boolean;
  no_final_newline?: boolean;
  rules: Rule[];
}

export interface PublicList extends CatalogueEntry {
  files: ListFile[];
  /** Each site that the list has wrong, and those that stand in its place. */
  corrections: { why: string; sites: Record<string, string[]> }[];
}

export const CATALOGUE = catalogue.lists as unknown as PublicList[];
export const LARGEST_BYTES = catalogue.largest_bytes;
export const LEAST_SHARE_KEPT = catalogue.least_share_kept;
