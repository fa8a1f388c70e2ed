/** Turns a CSV of domains and ratings into entries. */

import Papa from "papaparse";

import type { RatingList } from "../classifier/types";
import { parseSite } from "../outlets/address";

type Entry = RatingList["entries"][string][number];

const SEPARATORS = [",", ";", "\t", "|"];
const DOMAIN_HEADER = /^(?:source )?(?:domain|url|site|website|host|hostname)s?(?: name)?$/;
const RATING_HEADER = /\b(?:rating|category|label|verdict|type|factual|factuality|reliability|credibility)$/;
const SCORE_HEADER = /\bscore$/;
/** A title or a note may stand above the header. */
const ROWS_SEARCHED = 20;

interface Parsed {
  entries: RatingList["entries"];
  count: number;
  /** The numbers of the rows that have no usable domain or no rating. */
  skipped: number[];
}

interface Layout {
  delimiter: string;
  firstRow: number;
  domain: number;
  /** Each column to show, with the words that go before its value. */
  shown: [column: number, prefix: string][];
}

/** Throws an error that says what is wrong with the file. */
export function parseRatings(text: string): Parsed {
  // The parser settles on one kind of line end, and files that have been added to may have two.
  const csv = text.replace(/\r\n?/g, "\n");
  const { delimiter, firstRow, domain, shown } = findLayout(csv);
  const { data, errors } = Papa.parse<string[]>(csv, { delimiter });
  const unclosed = errors.find((error) => error.code === "MissingQuotes");
  if (unclosed) throw new Error(`A quotation mark in row ${(unclosed.row ?? 0) + 1} is never closed.`);

  const entries = new Map<string, Entry[]>();
  const skipped: number[] = [];
  data.forEach((row, index) => {
    if (index < firstRow || row.every((cell) => !cell.trim())) return;
    const cell = (column: number) => row[column]?.trim() ?? "";
    const rating = shown.flatMap(([column, prefix]) => (cell(column) ? [prefix + cell(column)] : [])).join(" · ");
    if (`${cell(domain)}${rating}`.includes("\uFFFD")) {
      throw new Error(`Row ${index + 1} is not in UTF-8. Save the file as “CSV UTF-8” and import it again.`);
    }
    const site = parseSite(cell(domain));
    if (!site || !rating) skipped.push(index + 1);
    else addEntry(entries, site.host, [site.path, rating]);
  });
  const count = [...entries.values()].reduce((sum, { length }) => sum + length, 0);
  if (!count) throw new Error("No row has both a domain and a rating.");
  return { entries: Object.fromEntries(entries), count, skipped };
}

/** An outlet that is rated twice shows both ratings, rather than one chosen in silence. */
function addEntry(entries: Map<string, Entry[]>, host: string, [path, rating]: Entry): void {
  const known = entries.get(host) ?? [];
  entries.set(host, known);
  const earlier = known.find((entry) => entry[0] === path);
  if (!earlier) known.push([path, rating]);
  else if (!earlier[1].split("; ").includes(rating)) earlier[1] += `; ${rating}`;
}

function findLayout(csv: string): Layout {
  const openings = SEPARATORS.flatMap((delimiter) =>
    Papa.parse<string[]>(csv, { delimiter, preview: ROWS_SEARCHED }).data.map((row, index) => ({
      delimiter,
      row,
      index,
    })),
  );
  for (const { delimiter, row, index } of openings) {
    const names = row.map((cell) =>
      cell
        .toLowerCase()
        .replace(/[\s_-]+/g, " ")
        .trim(),
    );
    const domain = names.findIndex((name) => DOMAIN_HEADER.test(name));
    if (domain >= 0) return { delimiter, firstRow: index + 1, domain, shown: shownColumns(names, domain) };
  }
  const bare = openings.find(({ row, index }) => index === 0 && row.length === 2 && parseSite(row[0] ?? ""));
  if (bare) return { delimiter: bare.delimiter, firstRow: 0, domain: 0, shown: [[1, ""]] };
  throw new Error("The file needs to be a CSV with a column named “domain” and one named “rating”.");
}

function shownColumns(names: string[], domain: number): Layout["shown"] {
  const rating = names.findIndex((name) => RATING_HEADER.test(name));
  const score = names.findIndex((name) => SCORE_HEADER.test(name));
  const shown: Layout["shown"] = [];
  if (rating >= 0) shown.push([rating, ""]);
  if (score >= 0) shown.push([score, `${names[score] ?? ""} `]);
  if (shown.length) return shown;
  if (names.length === 2) return [[1 - domain, `${names[1 - domain] ?? ""} `]];
  throw new Error("No column is named “rating”, “category”, “label” or “score”. Rename the one to show.");
}
