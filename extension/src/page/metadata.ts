/** What a page says about itself, in meta tags and JSON-LD. */

import { collapse } from "./blocks";
import { LIMITS, PATTERNS, RULES } from "./rules";

type Thing = Record<string, unknown>;

export class Metadata {
  /** Its schema.org types and its Open Graph type, in lower case. */
  readonly types: string[];
  readonly tabTitle = clean(document.title);
  readonly storyTitles: string[];
  /** All of the titles that it gives itself, best first. They may carry the site's name. */
  readonly titles: string[];
  readonly site: string;
  readonly canonical: string;
  readonly address: string;
  readonly nextPage = hrefOf("next");
  readonly sections: string[];
  readonly isDated: boolean;
  readonly isPaid: boolean;
  readonly hasPlayer = document.querySelector("video, iframe") !== null;

  constructor() {
    const tags = new Map<string, string>();
    for (const meta of document.querySelectorAll("meta")) {
      const name = (meta.getAttribute("property") ?? (meta.name || meta.getAttribute("itemprop")))?.toLowerCase();
      if (name && meta.content && !tags.has(name)) tags.set(name, meta.content);
    }
    const things = [...document.querySelectorAll('script[type*="ld+json"]')].flatMap(thingsIn);
    const items = [...document.querySelectorAll("[itemtype]")].map((item) => item.getAttribute("itemtype") ?? "");
    const types = [...things.flatMap(typesOf), ...items, `og:${tags.get("og:type") ?? ""}`];
    this.types = types.map((type) => type.replace(/.*\//, "").toLowerCase());
    // The page's own story comes before those that it only links to.
    const story = things.find((thing) => typesOf(thing).some((type) => PATTERNS.article_type.test(type))) ?? {};
    const fields = (names: string[]) => strings(names.map((name) => tags.get(name) ?? story[name]));

    this.site = clean(tags.get("og:site_name") ?? "");
    // Some sites give their own name as the title of every story.
    this.storyTitles = fields(RULES.fields.title)
      .map(clean)
      .filter((title) => title !== this.site);
    this.titles = strings([this.storyTitles[0], this.tabTitle, this.storyTitles.slice(1)]);
    this.canonical = (hrefOf("canonical") || (tags.get("og:url") ?? "")).slice(0, LIMITS.longest_address);
    this.address = this.canonical || location.href.slice(0, LIMITS.longest_address);
    this.sections = fields(RULES.fields.section);
    this.isDated =
      "datePublished" in story ||
      [...tags.keys()].some((name) => PATTERNS.date_tag.test(name)) ||
      document.querySelector(RULES.date_element) !== null;
    this.isPaid = String(story.isAccessibleForFree).toLowerCase() === "false";
  }

  /** Whether a link leads to this page, to another on its site, or to another site. */
  destination(href: string): "here" | "story" | "site" {
    const [[, ownHost, ownPath], [, host, path]] = [splitAddress(this.address), splitAddress(href)];
    if (host && ownHost && host !== ownHost) return "site";
    return !path || path === ownPath ? "here" : "story";
  }

  hasType(name: "article_type" | "news_type" | "other_type"): boolean {
    return this.types.some((type) => PATTERNS[name].test(type));
  }
}

function splitAddress(address: string): (string | undefined)[] {
  return PATTERNS.address.exec(address.trim()) ?? [];
}

function hrefOf(relation: string): string {
  return document.querySelector(`link[rel="${relation}"]`)?.getAttribute("href") ?? "";
}

function clean(text: string): string {
  return collapse(text.slice(0, LIMITS.longest_title));
}

function thingsIn(script: Element): Thing[] {
  try {
    // Sites leave line breaks in strings and stray characters at the ends, and some write no JSON at all.
    return topLevel(JSON.parse(script.textContent.replace(/^\W*CDATA\[|(?:\/\/)?\]\]>\s*$|;\s*$|[\t\n\r]/g, " ")));
  } catch {
    return [];
  }
}

function topLevel(value: unknown): Thing[] {
  if (Array.isArray(value)) return value.flatMap(topLevel);
  if (!value || typeof value !== "object") return [];
  const thing = value as Thing;
  return [thing, ...topLevel([thing["@graph"], thing.mainEntity])];
}

function typesOf(thing: Thing): string[] {
  return strings([thing["@type"]]).map((type) => type.toLowerCase());
}

/** JSON-LD gives one value or a list of them. */
function strings(values: unknown[]): string[] {
  return values.flat().filter((value): value is string => typeof value === "string" && value !== "");
}
