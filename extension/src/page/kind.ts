/** Decides whether what was read is an article, or something that must not get a verdict. */

import rules from "@data/page_rules.json" with { type: "json" };
import { type Block, isProse, totalLength } from "./blocks";
import type { Metadata } from "./metadata";

export type Kind = "article" | "not_article" | "not_english" | "teaser" | "consent_wall" | "bot_wall";

export interface Found {
  page: Block[];
  body: Block[];
  title: string;
  metadata: Metadata;
}

const LONGEST_TEASER = 1500;
/** Metered sites mark every story as paid, so the mark alone condemns only a very short one. */
const LONGEST_MARKED_TEASER = 800;
const LONGEST_WALL = 4000;
const ARTICLE_TYPE = /^(?!og:|tech).*(?:article|blogposting)$/;
const SHOP_OR_FORUM_TYPE = /product|forumposting|qapage|og:profile/;
const FORUM_ADDRESS = /[/.](?:forums?|threads?|discussions?|viewtopic)[/.]/;
const DATED_ADDRESS = /\/20\d\d[/-]\d\d?[/-].*[a-z]/;

export function judgeKind(found: Found): Kind {
  const isDeclared = hasType(found.metadata, ARTICLE_TYPE);
  const points = articlePoints(found, isDeclared);
  const wall = findWall(found, isDeclared, points);
  if (wall) return wall;
  // The other signs go by English words and spaces, so they cannot judge such a page.
  if (isInOtherScript(found.body)) return "not_english";
  return isTeaser(found) ? "teaser" : points >= 2 ? "article" : "not_article";
}

function isInOtherScript(body: Block[]): boolean {
  const text = body.map((block) => block.text).join("");
  return text.replace(/[\p{sc=Latin}\p{sc=Common}\p{sc=Inherited}]+/gu, "").length > text.length / 2;
}

/** Markup alone would let in shops that misuse it and shut out home-made sites, so the text has a say too. */
function articlePoints({ page, body, title, metadata }: Found, isDeclared: boolean): number {
  const [first, last] = [body[0], body.at(-1)];
  if (!first || !last) return 0;
  const prose = body.filter(isProse);
  const proseShare = totalLength(prose) / totalLength(body);
  const proseDensity = prose.length / (page.indexOf(last) - page.indexOf(first) + 1);
  const titleWords = title.split(" ").length;
  const text = prose.map((block) => block.text).join(" ");
  const perThousand = (words: RegExp) => (1000 * (text.match(words)?.length ?? 0)) / (text.length + 1);
  const signs: [boolean, number][] = [
    [isDeclared, 3],
    [metadata.types.has("og:article"), 1],
    [metadata.isDated, 1],
    [!isDeclared && hasType(metadata, SHOP_OR_FORUM_TYPE), -3],
    [!isDeclared && FORUM_ADDRESS.test(metadata.address), -3],
    [DATED_ADDRESS.test(metadata.address), 2],
    // Headlines are sentences; other pages have labels.
    [titleWords >= 7, 1],
    [titleWords <= 4, -1],
    // A story is an unbroken run of paragraphs; lists and threads are cut up by links and labels.
    [proseDensity >= 0.5, 1],
    [proseDensity < 0.25, -1],
    [proseShare >= 0.9, 1],
    [proseShare < 0.5, -1],
    [prose.length === 0, -1],
    [totalLength(body) >= 0.8 * totalLength(page), 1],
    // Reporters quote people; sellers, manuals and forums address the reader.
    [perThousand(/\b(?:said|says|told|according to)\b/g) >= 0.7, 1],
    [perThousand(/\b[Yy]our?\b/g) >= 2, -1],
  ];
  return signs.reduce((sum, [holds, points]) => sum + (holds ? points : 0), 0);
}

/** A banner over a readable story is no wall, and neither is a story about cookies. */
function findWall({ page, body }: Found, isDeclared: boolean, points: number): Kind | null {
  if (totalLength(page) > LONGEST_WALL || (isDeclared && totalLength(body) > LONGEST_TEASER)) return null;
  const text = totalLength(body) > 200 ? body.map((block) => block.text).join(" ") : document.body.innerText;
  if (countPhrases(text, rules.consent_wall) >= 2) return "consent_wall";
  return points < 2 && countPhrases(text, rules.bot_wall) > 0 ? "bot_wall" : null;
}

function isTeaser({ body, metadata }: Found): boolean {
  const length = totalLength(body);
  if (!body[0] || length > LONGEST_TEASER) return false;
  if (metadata.isPaywalled && length <= LONGEST_MARKED_TEASER) return true;
  // Only what follows the opening counts: mastheads ask every visitor to subscribe.
  const text = document.body.innerText;
  return countPhrases(text.slice(Math.max(0, text.indexOf(body[0].text.slice(0, 30)))), rules.teaser) > 0;
}

function countPhrases(text: string, phrases: string[]): number {
  const lower = text.toLowerCase().replaceAll("’", "'").replaceAll("…", "...");
  return phrases.filter((phrase) => lower.includes(phrase)).length;
}

function hasType({ types }: Metadata, pattern: RegExp): boolean {
  return [...types].some((type) => pattern.test(type));
}
