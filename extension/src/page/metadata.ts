/** What a page says about itself in its head and its structured data. */

import { collapse } from "./blocks";

export interface Metadata {
  /** The titles that it gives itself, best first. They may carry the site's name. */
  titles: string[];
  /** Its schema.org types and its Open Graph type, in lower case. */
  types: Set<string>;
  /** The address that it calls its own. */
  address: string;
  isDated: boolean;
  isPaywalled: boolean;
}

const DATE_TAGS = 'meta[property$="published_time"], meta[name*="date" i], [itemprop="datePublished"]';

export function readMetadata(): Metadata {
  const structured = Array.from(
    document.querySelectorAll('script[type="application/ld+json"]'),
    (s) => s.textContent,
  ).join();
  // Patterns rather than a parser: many sites publish JSON-LD that is not valid JSON.
  const types = [
    ...Array.from(structured.matchAll(/"@type"\s*:\s*\[?\s*"(\w+)"/g), (match) => match[1]),
    ...Array.from(document.querySelectorAll("[itemtype]"), (item) => item.getAttribute("itemtype")?.split("/").pop()),
    // WordPress marks a post's own page in this way, whatever the theme.
    document.body.classList.contains("single-post") ? "blogposting" : "",
    `og:${meta("og:type")}`,
  ];
  return {
    titles: [meta("og:title"), meta("twitter:title"), collapse(document.title)].filter(Boolean),
    types: new Set(types.map((type = "") => type.toLowerCase())),
    address: document.querySelector('link[rel="canonical"]')?.getAttribute("href") ?? (meta("og:url") || location.href),
    isDated: structured.includes('"datePublished"') || document.querySelector(DATE_TAGS) !== null,
    isPaywalled: /"isAccessibleForFree"\s*:\s*"?false/i.test(structured),
  };
}

function meta(name: string): string {
  const element = document.querySelector(`meta[property="${name}"], meta[name="${name}"]`);
  return collapse(element?.getAttribute("content") ?? "");
}
