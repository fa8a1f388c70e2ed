/** Turns a public list's files into its stored form. Its twin is snifftest/outlets/read.py. */

import Papa from "papaparse";

import type { ReadList, StoredList } from "../classifier/types";
import { parseSite } from "./address";
import { CATALOGUE, LEAST_SHARE_KEPT, type ListFile, type Rule } from "./catalogue";

export const readList: ReadList = (id, texts, lastCount = 0) => {
  const list = CATALOGUE.find((list) => list.id === id);
  if (!list) throw new Error(`The catalogue has no list “${id}”.`);
  const corrections = new Map(list.corrections.flatMap(({ sites }) => Object.entries(sites)));
  const date = new Date().toISOString().slice(0, 10);
  const groups: StoredList["groups"] = [];
  let count = 0;
  list.files.forEach((file, index) => {
    for (const [rule, listed] of sitesByRule(file, texts[index] ?? "")) {
      const sites = [...new Set(listed.flatMap((site) => corrections.get(site) ?? site))];
      if (!sites.length) continue;
      count += sites.length;
      groups.push({
        standing: rule.standing ?? null,
        says: rule.says,
        date: rule.date ?? date,
        sites: sites.join(" "),
      });
    }
  });
  const stopsMidline = list.files.some((file, index) => !texts[index]?.endsWith("\n") && !file.no_final_newline);
  if (count < lastCount * (stopsMidline ? 1 : LEAST_SHARE_KEPT)) {
    throw new Error(`It has ${count} entries where it had ${lastCount}, so it seems to be cut short.`);
  }
  return { id, date, count, groups };
};

function sitesByRule(file: ListFile, text: string): [Rule, string[]][] {
  const found: { rule: Rule; site: string }[] = [];
  let unread = 0;
  for (const row of rowsOf(file, text)) {
    const fits = ([column, pattern]: [string, string]) => new RegExp(pattern).test(row[column] ?? "");
    const rule = file.rules.find(({ when = {} }) => Object.entries(when).every(fits));
    // A remark may follow the site.
    const cell = row[file.column ?? ""]?.split(" (")[0];
    if (!rule || !cell) continue;
    const place = parseSite(cell);
    if (place) found.push({ rule, site: place.host + (file.whole_sites ? "" : place.path) });
    else unread++;
  }
  if (found.length <= unread) throw new Error("It no longer lists sites in the way that it did.");
  return file.rules.map((rule) => [rule, found.filter((row) => row.rule === rule).map(({ site }) => site)]);
}

function rowsOf({ column, rules }: ListFile, text: string): Record<string, string | undefined>[] {
  const lines = text.replace(/\r\n?/g, "\n");
  if (!column) return lines.split("\n").map((line) => ({ "": line.trim() }));
  const { data, errors } = Papa.parse<string[]>(lines, { delimiter: ",", skipEmptyLines: true });
  const [header = [], ...rows] = data.map((row) => row.map((cell) => cell.trim()));
  const missing = [column, ...rules.flatMap(({ when = {} }) => Object.keys(when))].find(
    (name) => !header.includes(name),
  );
  if (missing) throw new Error(`It no longer has the column “${missing}”.`);
  if (errors.length || (rows.at(-1) ?? []).length < header.length) throw new Error("It is cut short or damaged.");
  return rows.map((row) => Object.fromEntries(header.map((name, index) => [name, row[index]])));
}
