/** page_rules.json, ready for use. The server's reader has the same rules. */

import rules from "@data/page_rules.json" with { type: "json" };

function mapValues<Key extends string, To>(object: Record<Key, string>, convert: (value: string) => To) {
  const entries = Object.entries<string>(object).map(([key, value]) => [key, convert(value)]);
  return Object.fromEntries(entries) as Record<Key, To>;
}

export const RULES = rules;
export const LIMITS = rules.limits;
export const TAGS = mapValues(rules.tags, (names) => new Set(names.split(" ")));
/** They are matched against lower-case text. */
export const PATTERNS = mapValues(rules.patterns, (pattern) => new RegExp(pattern));

export function findAll(pattern: RegExp, text: string): string[] {
  return text.match(new RegExp(pattern, "g")) ?? [];
}
