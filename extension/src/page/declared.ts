/** What a page declares its story to be: sponsored, satire, opinion or a fact-check. */

import type { Declared } from "@view/result.js";
import { type Block, countWords } from "./blocks";
import { isDescribed, titleOf } from "./headline";
import type { Metadata } from "./metadata";
import { LIMITS, PATTERNS, RULES } from "./rules";
import type { Story } from "./story";

export function findDeclared(story: Story, metadata: Metadata): Declared[] {
  const isOwn = isDescribed(story.headline, metadata);
  const split = (text: string) => text.split(PATTERNS.title_label);
  const titles = [titleOf(story.headline, metadata), ...(isOwn ? metadata.titles : [])];
  const folders = metadata.address.replace(/\/$/, "").replaceAll("-", " ").split("/").slice(3, -1);
  const labels = [
    ...aroundHeadline(story).flatMap((block) => [...split(block.text), ...block.links.map((link) => link.text)]),
    ...titles.map(split).flatMap((parts) => (parts.length > 1 ? parts : [])),
    ...(isOwn ? [...metadata.sections, ...folders] : []),
  ];
  const notes = atEitherEnd(story).map((block) => block.text);
  const matches = (pattern: string, texts: string[]) =>
    texts.some((text) => new RegExp(pattern).test(text.trim().toLowerCase()));
  return (Object.keys(RULES.declared) as Declared[]).filter((name) => {
    const { type, label, statement } = RULES.declared[name];
    return (isOwn && metadata.types.includes(type)) || matches(label, labels) || matches(statement, notes);
  });
}

/** The short lines just above the headline, and between it and the story's text. */
function aroundHeadline({ page, headline, body }: Story): Block[] {
  if (!headline) return [];
  const end = Math.min(body.slice(1).find((block) => block.prose)?.index ?? Infinity, headline.index + 12);
  const near = page.filter(({ index }) => index >= headline.index - 4 && index < end);
  return near.filter((block) => block.text.length <= LIMITS.longest_label && isAbout(block, page, headline));
}

/** As opposed to a part of a menu, an advertisement or a teaser. */
function isAbout(block: Block, page: Block[], headline: Block): boolean {
  const boxes = block.box.outwards((box) => !box.holds(headline));
  const names = boxes.map((box) => box.names).join(" ");
  if (names.includes("breadcrumb")) return true;
  if (PATTERNS.elsewhere_name.test(names)) return false;
  // A label in a list of links, or beside another headline, is that of something else.
  const outer = boxes.find((box) => box.end - box.start > 1);
  const beside = outer ? page.filter((other) => outer.holds(other)) : [block];
  const isMenu = block.linkShare > 0.5 && block.index < headline.index && beside.flatMap((b) => b.links).length > 2;
  return !isMenu && !beside.some((other) => other !== block && other.linkShare > 0.9 && countWords(other.text) > 4);
}

function atEitherEnd({ page, body }: Story): Block[] {
  const isNear = (block: Block, end?: Block) => end && Math.abs(block.index - end.index) <= 2;
  return page.filter((block) => block.linkShare <= 0.6 && [body[0], body.at(-1)].some((end) => isNear(block, end)));
}
