/** Picks the paragraphs that make up the story. */

import { type Block, Box, countWords, proseIn, takeWhile } from "./blocks";
import { templateOf } from "./headline";
import type { Metadata } from "./metadata";
import { LIMITS, PATTERNS, TAGS } from "./rules";
import { STORY, Surroundings } from "./surroundings";

export interface Story {
  /** The part of the page that it was looked for in. */
  page: Block[];
  headline: Block | undefined;
  body: Block[];
  isUnsure: boolean;
}

type Core = [Block, ...Block[]];

export function findStory(blocks: Block[], page: Block[], headline: Block | undefined, metadata: Metadata): Story {
  const around = new Surroundings(blocks, page, headline, metadata);
  const [core, hasRival] = findCore(around);
  const [first, last] = [core[0], core.at(-1)];
  if (!first || !last) return { page, headline, body: [], isUnsure: false };
  around.settle(core);
  const frame = last.box.around(Math.min(first.index, (headline ?? first).index));
  const [rest, isUnsure] = continuation(around, last, proseIn(core), frame);
  const found = [...opening(around, first), ...around.kept(first.index, last.index + 1), ...rest];
  // Layouts repeat a paragraph as a pull quote, or once for each screen size.
  const seen = new Set<string>();
  const body = found.filter(({ text, prose }) => !prose || (!seen.has(text) && seen.add(text)));
  // More than two headings at the end are the items of a list.
  const end = body.slice(-3).every((block) => block.level) ? Infinity : body.findLastIndex((b) => !b.level || b.prose);
  return { page, headline, body: body.slice(0, end + 1), isUnsure: hasRival || isUnsure };
}

/**
 * The paragraphs of one style that are most likely the story's, and whether others elsewhere come close.
 * A story starts under its headline, so prose counts for less the more of other prose lies between them.
 */
function findCore(around: Surroundings): [Block[], boolean] {
  const { headline } = around;
  const groups = new Map<string, { blocks: Core; nearness: number; score: number }>();
  let passed = 0;
  for (const block of around.page) {
    const worth = block.prose && block !== headline && around.worth(block);
    if (!worth) continue;
    const holder = around.holder(block);
    const isAbove = headline !== undefined && block.index < headline.index;
    const style = [block.box.tag, holder.kind, holder.parent?.kind, worth, isAbove].join(" ");
    const nearness = isAbove ? 0.2 : 1 / (1 + passed / LIMITS.shortest_story);
    groups.get(style)?.blocks.push(block);
    const group = groups.get(style) ?? { blocks: [block], nearness, score: 0 };
    groups.set(style, group);
    group.score += block.prose * worth * group.nearness;
    // However much doubtful prose there is, it only wins where there is no other story.
    if (worth < STORY) group.score = Math.min(group.score, LIMITS.shortest_story);
    else if (headline && !isAbove) passed += block.prose;
  }
  const [best, ...others] = [...groups.values()].sort((one, other) => other.score - one.score);
  if (!best) return [[], false];
  const [start] = best.blocks;
  let core: Block[] = best.blocks;
  let frame = around.holder(start);
  if (headline && headline.index < start.index) {
    // Paragraphs beyond the box that holds the headline and the story's start only look like the story's.
    frame = (core[2] ?? core[1] ?? start).box.around(headline.index);
    core = core.filter((block) => frame.holds(block));
    const last = core.at(-1) ?? start;
    if (start.box.classes || start.box.parent?.classes) {
      const isAlike = (b: Block) => templateOf(b, 2) === templateOf(last, 2) && around.worth(b) === around.worth(start);
      const rest = around.blocks.slice(last.index + 1, Math.min(frame.end, around.end));
      core = core.concat(rest.filter((block) => block.prose && isAlike(block)));
    }
  }
  return [core, others.some(({ blocks, score }) => !frame.holds(blocks[0]) && score > 0.7 * best.score)];
}

/** What stands between the headline and the core: a standfirst, or an introduction in a box of its own. */
function opening(around: Surroundings, first: Block): Block[] {
  const [{ headline }, holder] = [around, around.holder(first)];
  const start = headline && headline.index < first.index ? headline.index + 1 : holder.start;
  let hasBegun = !(headline && holder.holds(headline));
  return around.kept(start, first.index).filter((block) => {
    const { box } = block;
    const isSentence = PATTERNS.sentence_end.test(block.text.slice(-1));
    const isStandfirst = PATTERNS.standfirst_name.test(`${box.classes} ${box.parent?.classes ?? ""}`);
    const isLead = block.prose
      ? isSentence || isStandfirst || (box.tag === "p" && !block.links[0])
      : isSentence && !block.level && box.parent === first.box.parent;
    const belongs = isLead || (hasBegun && holder.holds(block) && TAGS.text.has(box.tag));
    hasBegun ||= belongs && holder.holds(block);
    return belongs;
  });
}

/**
 * What follows the core and carries the story on, and whether that was a close call. The further out a branch is,
 * the more it must look like running text. `frame` is the box around the headline and the core.
 */
function continuation(around: Surroundings, last: Block, length: number, frame: Box): [Block[], boolean] {
  const found: Block[][] = [];
  const holder = around.holder(last);
  let [start, isUnsure] = [last.index + 1, false];
  for (const outer of last.box.outwards()) {
    const branches = branchesOf(around, outer, start);
    start = outer.end;
    const isNear = holder.covers(outer);
    if (!isNear && !frame.covers(outer)) {
      const breaks = takeWhile(branches, ({ part }) => !part.length);
      if (breaks.some(({ first }) => around.modules.has(first))) break;
      const parts = branches.map(({ part }) => part).filter((part) => part.length);
      if (!parts.length) continue;
      // Columns look the same, so this is only for a story that has hardly begun or that had a break.
      const rest = takeWhile(parts, (part) => isBare(part, 3));
      const goesOn = length + proseIn(found.flat()) < LIMITS.longest_opening || breaks.length > 0;
      return [found.concat(goesOn ? rest : []).flat(), isUnsure || rest.length > 0];
    }
    const sections = new Set(branches.filter(({ box, part }) => !TAGS.text.has(box.tag) && isSection(part, length)));
    const loose = branches.filter(({ box, part }) => box.tag === "p" && proseIn(part)).length;
    // One paragraph in a box of its own is mostly a note, unless the story has only just begun.
    const fewest = length < LIMITS.shortest_story || (isNear && outer !== holder) ? 1 : 2;
    let isClosed = false;
    for (const branch of branches) {
      const { box, part } = branch;
      if (
        (TAGS.text.has(box.tag) && (isNear || loose > 1)) ||
        part.some((block) => around.items.has(block)) ||
        (!isClosed && isBare(part, fewest)) ||
        (sections.has(branch) && (sections.size > 1 || (isNear && !box.hasPicture)))
      ) {
        found.push(part);
      } else {
        isClosed ||= !isNear && Boolean(part.at(-1)?.level);
        isUnsure ||= proseIn(part) > 0.7 * length;
      }
    }
  }
  return [found.flat(), isUnsure];
}

/** The boxes directly in `outer` from that block on, each with what it has besides surroundings. */
function branchesOf(around: Surroundings, outer: Box, index: number) {
  const branches = [];
  for (let first; index < Math.min(outer.end, around.end) && (first = around.blocks[index]);) {
    const box = first.box.outwards((inner) => inner !== outer).at(-1) ?? new Box("p", outer, index, index + 1);
    branches.push({ box, first, part: around.kept(index, Math.min(box.end, around.end)) });
    index = box.end;
  }
  return branches;
}

/** Paragraphs with no heading or label of their own, which would make them about something else. */
function isBare(part: Block[], fewest: number): boolean {
  const count = part.filter((block) => block.prose).length;
  return count >= Math.max(fewest, 0.6 * part.length) && Boolean(part[0]?.prose) && !part[0]?.level;
}

/** A heading and its paragraphs, unless they and the prose before them both look like whole stories. */
function isSection(part: Block[], before: number): boolean {
  const [[heading, next], prose] = [part, proseIn(part)];
  if (!heading?.level || heading.level > 3 || !next || !prose) return false;
  return Math.min(prose, before) < LIMITS.longest_opening || countWords(heading.text) < LIMITS.headline_words;
}
