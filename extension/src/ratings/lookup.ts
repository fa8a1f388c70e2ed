/** Finds a page's outlet in the rating lists that the user has imported. */

/** A path of "" covers the whole site. */
export type Entry = [path: string, rating: string];

export interface RatingList {
  name: string;
  entries: Record<string, Entry[]>;
}

export interface Rating {
  list: string;
  outlet: string;
  rating: string;
}

/** The same spelling for a list's entry and a page's address: lower case, no "www.", no final slash. */
export function siteOf(url: URL): { host: string; path: string } {
  return {
    host: url.hostname.replace(/^www\.|\.$/g, ""),
    path: url.pathname.toLowerCase().replace(/\/+$/, ""),
  };
}

/** The most specific entry: the longest host, and for that host the longest path. */
export function findRating({ name, entries }: RatingList, address: string): Rating | null {
  const page = siteOf(new URL(address));
  const labels = page.host.split(".");
  for (const host of labels.map((_, first) => labels.slice(first).join("."))) {
    const [entry] = ((Object.hasOwn(entries, host) && entries[host]) || [])
      .filter(([path]) => `${page.path}/`.startsWith(`${path}/`))
      .sort(([a], [b]) => b.length - a.length);
    if (entry) return { list: name, outlet: host + entry[0], rating: entry[1] };
  }
  return null;
}
