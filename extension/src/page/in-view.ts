/** Finds the story that the reader is looking at: in a dialog, or among those of an endless page. */

import { type Block, type Box, proseIn, textOf } from "./blocks";
import { findHeadline, findHeadlines } from "./headline";
import { judgeKind } from "./kind";
import type { Metadata } from "./metadata";
import { LIMITS } from "./rules";
import { findStory, type Story } from "./story";

/** Where people read, as a share of the window's height. */
export const READING_LINE = 0.4;

export function storyInView(blocks: Block[], metadata: Metadata): Story {
  const layer = topLayer(blocks);
  if (layer) {
    // Most dialogs are notices and offers, which leave the story under them the one to judge.
    const story = storyAmong(blocks, blocks.slice(layer.start, layer.end), metadata);
    const isWhole = story.headline && textOf(story.body).length >= LIMITS.shortest_story;
    if (isWhole && judgeKind(story, metadata) === "article") return story;
  }
  return storyAmong(blocks, blocks, metadata);
}

/** The box with text that floats over the middle of the window, if any. */
function topLayer(blocks: Block[]): Box | undefined {
  let element = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  const boxOf = (wanted: Element) => {
    const block = blocks.find(({ box }) => wanted.contains(box.element ?? null));
    return block?.box.outwards().find((box) => box.element === wanted);
  };
  for (; element; element = element.parentElement) {
    const box = /fixed|absolute/.test(getComputedStyle(element).position) && boxOf(element);
    if (box && proseIn(blocks.slice(box.start, box.end)) >= LIMITS.shortest_story) return box;
  }
  return undefined;
}

function storyAmong(blocks: Block[], part: Block[], metadata: Metadata): Story {
  // The page's own titles may be those of the story under a dialog.
  const opening = part === blocks ? undefined : part.slice(0, 5).find((block) => block.level && !block.links[0]);
  const first = findHeadline(part, metadata) ?? opening;
  const [start, end] = [part[0]?.index ?? 0, (part.at(-1)?.index ?? 0) + 1];
  const headlines = first ? findHeadlines(blocks, first).filter(({ index }) => index >= start && index < end) : [];
  const place = headlines.length > 1 ? placeInView(headlines) : 0;
  const [before, headline, after] = [headlines[place - 1], headlines[place], headlines[place + 1]];
  // A story's labels stand above its headline, in its own box.
  const top = before && headline && headline.box.outwards((box) => !box.holds(before)).at(-1)?.start;
  return findStory(blocks, blocks.slice(top ?? start, after?.index ?? end), headline, metadata);
}

/** The last story to have reached the reading line. A short one at the page's end never gets that far. */
function placeInView(headlines: Block[]): number {
  const { scrollHeight } = document.documentElement;
  const isAtEnd = scrollY > 0 && scrollY + innerHeight >= scrollHeight - 2;
  const line = innerHeight * (isAtEnd ? 0.9 : READING_LINE);
  const tops = headlines.map(({ box }) => box.element?.getBoundingClientRect().top ?? Infinity);
  return Math.max(
    0,
    tops.findLastIndex((top) => top <= line),
  );
}
