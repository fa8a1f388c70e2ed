/** Turns a CSV of domains and ratings into entries. Its twin is snifftest/outlets/own.py. */

import Papa from "papaparse";

import outletRules from "@data/outlets.json" with { type: "json" };
import type { RatingList } from "../classifier/types";
import { parseSite } from "../outlets/address";
import { standingOf } from "../outlets/lookup";

type Entry = RatingList["entries"][string][number];

const rules = outletRules.own_lists;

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
  const ratings = new Map<string, Set<string>>();
  const skipped: number[] = [];
  const isRow = (line: string) => line.includes(delimiter) && parseSite(line.split(delimiter)[domain] ?? "");
  const holdsRows = (cell: string) => cell.includes("\n") && cell.split("\n").slice(1).some(isRow);
  rowsOf(csv, delimiter).forEach((row, index) => {
    if (index < firstRow || !row.some(Boolean)) return;
    if (row.some(holdsRows)) throw new Error(`A quotation mark in row ${index + 1} is never closed.`);
    const rating = shown
      .map(([column, prefix]) => row[column] && prefix + row[column])
      .filter(Boolean)
      .join(" · ");
    if (`${row[domain] ?? ""}${rating}`.includes("\uFFFD")) {
      throw new Error(`Row ${index + 1} is not in UTF-8. Save the file as “CSV UTF-8” and import it again.`);
    }
    const place = parseSite(row[domain] ?? "");
    const site = place && `${place.host} ${place.path}`;
    // An outlet that is rated twice shows both ratings, rather than one chosen in silence.
    if (site && rating) ratings.set(site, (ratings.get(site) ?? new Set<string>()).add(rating));
    else skipped.push(index + 1);
  });
  if (!ratings.size) throw new Error("No row has both a domain and a rating.");
  const entries = new Map<string, Entry[]>();
  for (const [site, words] of ratings) {
    const [host = "", path = ""] = site.split(" ");
    if (!entries.has(host)) entries.set(host, []);
    entries.get(host)?.push([path, [...words].join("; ")]);
  }
  return { entries: Object.fromEntries(entries), count: ratings.size, skipped };
}

function rowsOf(csv: string, delimiter: string, preview = 0): string[][] {
  // A spreadsheet ends `"Fake" news` at the next separator. The parser would read on through the rows below.
  const quoted = new RegExp(`(?<![^${delimiter}\n])"([^"]*(?:""[^"]*)*)"([^${delimiter}\n]*)`, "g");
  const tidy = csv.replace(quoted, (_, inside: string, rest: string) => `"${inside}${rest.replaceAll('"', '""')}"`);
  return Papa.parse<string[]>(tidy, { delimiter, preview }).data.map((row) => row.map((cell) => cell.trim()));
}

function findLayout(csv: string): Layout {
  let problem = "The file needs to be a CSV with sites in a column named “domain”, and a column “rating”.";
  for (const delimiter of rules.separators) {
    const rows = rowsOf(csv, delimiter, rules.rows_sampled);
    // A title or a note may stand above the header.
    for (const [index, row] of rows.slice(0, rules.header_within_rows).entries()) {
      if (row.length < 2) continue;
      if (row.some(parseSite)) {
        const isBare = row.length === 2 && !rows.slice(0, index).flat().some(Boolean) && parseSite(row[0] ?? "");
        if (isBare) return { delimiter, firstRow: 0, domain: 0, shown: [[1, ""]] };
        continue;
      }
      const below = rows.slice(index + 1);
      const columns = row.map((cell, number) => ({
        number,
        name: cell.toLowerCase().replace(/[\s_-]+/g, " "),
        cells: () => below.map((cells) => cells[number] ?? ""),
      }));
      const domain = domainColumn(columns);
      if (!domain) continue;
      const shown = shownColumns(columns, domain);
      if (shown.length) return { delimiter, firstRow: index + 1, domain: domain.number, shown };
      problem = "No column is named “rating”, “category”, “label” or “score”. Rename the one to show.";
    }
  }
  throw new Error(problem);
}

interface Column {
  number: number;
  name: string;
  cells: () => string[];
}

const named = (columns: Column[], pattern: string) => columns.filter(({ name }) => new RegExp(pattern).test(name));

/** Of the columns whose name fits, the one with the most hosts: not the names, or links to reviews. */
function domainColumn(columns: Column[]): Column | undefined {
  const hosts = ({ cells }: Column) => new Set(cells().flatMap((cell) => parseSite(cell)?.host ?? [])).size;
  const isDomain = ({ name }: Column) => Number(name.includes("domain"));
  return named(columns, rules.site_header)
    .filter(hosts)
    .sort((a, b) => hosts(b) - hosts(a) || isDomain(b) - isDomain(a))[0];
}

function shownColumns(columns: Column[], domain: Column): Layout["shown"] {
  const others = columns.filter((column) => column.name && column !== domain);
  // A low risk is no low rating.
  const isOtherScale = ({ name }: Column) => new RegExp(rules.other_scale).test(name);
  const merit = (column: Column) =>
    column.name === "rating"
      ? rules.rows_sampled
      : isOtherScale(column)
        ? -1
        : column.cells().filter(standingOf).length;
  const [rating] = rules.rating_headers.flatMap((header) => named(others, header)).sort((a, b) => merit(b) - merit(a));
  const score = named(others, rules.score_header)[0] ?? (!rating && columns.length === 2 ? others[0] : undefined);
  const shown: Layout["shown"] = [];
  if (rating) shown.push([rating.number, isOtherScale(rating) ? `${rating.name} ` : ""]);
  if (score) shown.push([score.number, `${score.name} `]);
  return shown;
}
