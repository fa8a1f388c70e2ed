/** Names the well-known outlet that a site's name imitates. Its twin is snifftest/outlets/impostors.py. */

import rules from "@data/impostors.json";

const nameOf = (site: string) => site.slice(0, site.indexOf("."));
const REAL = Object.values(rules.outlets).flatMap((outlet) => outlet.split(" "));

export function imitated(site: string): string | null {
  if (REAL.includes(site) || /\.(?:com|org|net|[a-z]{2})$/.test(site)) return null;
  return REAL.find((real) => nameOf(real) === nameOf(site)) ?? null;
}
