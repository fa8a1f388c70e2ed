/** Tells a story from what stands in and around it: menus, captions, teasers, comments and notices. */

import { type Block, Box, countWords, groupBy, takeWhile } from "./blocks";
import { isDescribed } from "./headline";
import type { Metadata } from "./metadata";
import { LIMITS, PATTERNS, TAGS } from "./rules";

/** What prose counts for in the search for the story. Tags and names can mislead, so they only lower it. */
export const STORY = 1;
const [DOUBTFUL, NEVER] = [0.4, 0];

type Shape = "picture" | "teaser" | "titled" | "signed" | "plain";

export class Surroundings {
  readonly end: number;
  /** The blocks of a list that the story is told in. */
  readonly items = new Set<Block>();
  /** Those of teasers, comments and whatever else is surely not the story. */
  readonly modules = new Set<Block>();
  readonly #sums = [0];
  readonly #own: Set<Box>;
  readonly #worths = new Map<Box, number>();

  /** `page` is the part of `blocks` that is searched: all of them, unless there are several stories. */
  constructor(
    readonly blocks: Block[],
    readonly page: Block[],
    readonly headline: Block | undefined,
    readonly metadata: Metadata,
  ) {
    this.end = (page.at(-1)?.index ?? -1) + 1;
    let sum = 0;
    for (const { prose } of blocks) this.#sums.push((sum += prose));
    this.#own = new Set(headline?.box.outwards());
    this.#markLabelled();
    this.#markRuns();
  }

  worth(block: Block): number {
    return this.modules.has(block) ? NEVER : this.#worthOf(block.box);
  }

  kept(start: number, end: number): Block[] {
    const blocks = this.blocks.slice(start, end);
    return blocks.filter((block) => block !== this.headline && this.worth(block) === STORY && !this.#isStray(block));
  }

  /** The smallest box that has more prose than this paragraph, whatever wrappers lie between. */
  holder({ box, prose }: Block): Box {
    while (box.parent && this.#prose(box) <= prose && !(this.headline && box.holds(this.headline))) box = box.parent;
    return box;
  }

  /** What holds the story is no part of its surroundings, whatever it is called. */
  settle(core: Block[]): void {
    for (const block of core)
      for (const box of block.box.outwards((outer) => !this.#own.has(outer))) this.#own.add(box);
    this.#worths.clear();
  }

  #prose({ start, end }: { start: number; end: number }): number {
    return (this.#sums[end] ?? 0) - (this.#sums[start] ?? 0);
  }

  #inside({ start, end }: { start: number; end: number }): Block[] {
    return this.blocks.slice(start, end);
  }

  #worthOf(box: Box): number {
    let worth = this.#worths.get(box);
    if (worth === undefined) {
      worth = box.parent ? this.#worthOf(box.parent) : STORY;
      if (worth && !this.#own.has(box)) worth = Math.min(worth, this.#byMarkup(box));
      this.#worths.set(box, worth);
    }
    return worth;
  }

  #byMarkup(box: Box): number {
    if (box.tag === "noscript") return this.#standsIn(box) ? STORY : NEVER;
    if (isApart(box)) {
      // A body that was put in such a box would start with its text.
      const isBody = box.tag !== "footer" && box.tag !== "nav" && !this.blocks[box.start]?.level;
      return isBody || !this.headline ? DOUBTFUL : NEVER;
    }
    if (TAGS.aside.has(box.tag) || TAGS.aside_roles.has(box.role)) return DOUBTFUL;
    return this.#isCaption(box) || (hasHint(box.classes) && !this.#isPlain(box)) ? DOUBTFUL : STORY;
  }

  /** Whether text for browsers without scripts is all that lies under the headline. */
  #standsIn(box: Box): boolean {
    const { headline } = this;
    if (!headline || headline.index > box.start || this.#prose(box) < LIMITS.shortest_story) return false;
    const after = this.blocks.slice(box.end, box.end + LIMITS.lookahead).find((block) => block.prose || block.level);
    const isLast = !after || after.level > 0 || !box.around(headline.index).holds(after);
    return isLast && this.#prose({ start: headline.index + 1, end: box.start }) < LIMITS.shortest_story;
  }

  #isCaption(box: Box): boolean {
    const isShort = box.end - box.start <= 3 && this.#prose(box) < LIMITS.longest_caption;
    return box.hasPicture && isShort && !TAGS.text.has(box.tag);
  }

  /** Paragraphs and nothing else, after other paragraphs: a part of the story with an unlucky name. */
  #isPlain(box: Box): boolean {
    if (!box.parent || box.start === box.parent.start || box.hasPicture) return false;
    const [inside, before, after] = [this.#inside(box), this.blocks[box.start - 1], this.blocks[box.end]];
    if (box.tag === "p")
      return [before, after].some((block) => block?.prose && block.box.kind === box.kind && isLoose(block, box.parent));
    const isBare = inside.every((block) => (block.box.tag === "p" || block.level) && block.box.parent === box);
    return isBare && before?.box.tag === "p" && inside.filter((block) => block.prose && !block.links[0]).length > 1;
  }

  /** A line that points elsewhere or is about the page, as opposed to a sentence that has a link. */
  #isStray(block: Block): boolean {
    const [link] = block.links;
    if (link && block.linkShare > 0.75 && !this.items.has(block) && !/[.”"]$/.test(block.text))
      return !TAGS.text.has(block.box.tag) || this.metadata.destination(link.href) !== "site";
    if (block.text.length > LIMITS.shortest_story) return false;
    const text = block.text.toLowerCase();
    return (link !== undefined && PATTERNS.pointer.test(text)) || PATTERNS.filler.test(text) || hasHint(block.classes);
  }

  /** A label such as "Related stories" or "About the author" marks what it heads. */
  #markLabelled(): void {
    const top = this.headline?.index ?? -1;
    for (const block of this.page) {
      if (block.text.length > LIMITS.longest_label || block.linkShare > 0.9 || block === this.headline) continue;
      const [label, start] = [block.text.toLowerCase(), block.index];
      if (this.modules.has(block) || !PATTERNS.aside_label.test(label)) continue;
      const [box, passed] = [block.box.around(start + 1), this.#prose({ start: top + 1, end: start })];
      // Where the story has not begun, this is one of the tools under its headline.
      if (top < start && passed < LIMITS.shortest_story && !(block.level || label.startsWith("about"))) continue;
      let { end } = box;
      if (box.start < start && !(passed > LIMITS.longest_opening && this.#closes(block, label))) {
        const rest = this.blocks.slice(start + 1, Math.min(end, start + LIMITS.lookahead));
        end = rest.find((other) => this.#resumes(other, box, passed))?.index ?? end;
      }
      if (!(start < top && top < end)) this.#drop({ start, end });
    }
  }

  /** Whether a label ends the story: "Comments", or "About Acme" over "Acme is". */
  #closes({ index, level }: Block, label: string): boolean {
    const after = this.blocks[index + 1]?.text.toLowerCase() ?? "";
    const isProfile = label.startsWith("about ") && after.startsWith(`${label.slice(6)} `);
    return isProfile || (level > 0 && PATTERNS.closing_label.test(label));
  }

  /** Whether the story goes on here, after a label that stands among its paragraphs or ahead of them. */
  #resumes(block: Block, box: Box, passed: number): boolean {
    if (isLoose(block, box)) return block.linkShare < 0.6;
    const run = this.blocks.slice(block.index, block.index + 3);
    return passed < LIMITS.longest_opening && run.every((next) => next.prose && isLoose(next, block.box.parent));
  }

  /** Boxes from one template are teasers, comments or pictures, unless the story is a list of them. */
  #markRuns(): void {
    const units: Box[] = [];
    const seen = new Set(this.#own);
    for (const block of this.page.filter(({ prose }) => prose)) {
      for (const box of block.box.outwards((outer) => !seen.has(outer))) {
        seen.add(box);
        if (box.tag === "li" || !TAGS.text.has(box.tag)) units.push(box);
      }
      units.push(...this.#pair(block));
    }
    for (const run of groupBy(units, (box) => box.parent).flatMap((boxes) => groupBy(boxes, (box) => box.kind))) {
      const shapes = run.map((box) => this.#shape(box));
      const commonest = groupBy(shapes, (shape) => shape).reduce((some, more) =>
        more.length > some.length ? more : some,
      );
      const shape = commonest.length > 2 ? commonest[0] : "plain";
      const span = { start: run[0]?.start ?? 0, end: run.at(-1)?.end ?? 0 };
      const distance = span.start - (this.headline?.index ?? Infinity);
      const isNear = shape !== "plain" && distance > 0 && distance < LIMITS.lookahead;
      if (isNear && this.#isPlaylist(run, span.start)) {
        this.#drop(span);
      } else if (isNear && this.#isList(run, shape)) {
        const inside = run.flatMap((box) => this.#inside(box));
        for (const block of inside) this.items.add(block);
        this.settle(inside.filter((block) => block.prose));
      } else {
        const teasers = shapes.filter((own) => own === "teaser").length;
        // Parts of a story may all start with the same words, which are no one's name.
        const areApart = run[0]?.tag === "article" || new Set(run.map((box) => this.blocks[box.start]?.text)).size > 2;
        const areComments = shape === "signed" && areApart;
        run.forEach((box, at) => {
          const isSmall = box.tag !== "pair" && box.tag !== "li" && this.#prose(box) < LIMITS.shortest_story;
          if ((shapes[at] === "teaser" && (teasers > 1 || isSmall)) || areComments) this.#drop(box);
        });
      }
    }
  }

  #drop(span: { start: number; end: number }): void {
    for (const block of this.#inside(span)) this.modules.add(block);
  }

  /** A box for a linked heading and the one paragraph under it, where the page gave them none. */
  #pair({ index, box: { parent } }: Block): Box[] {
    const [title, after] = [this.blocks[index - 1], this.blocks[index + 1]];
    if (!title?.level || title.linkShare < 0.9 || title.box.parent !== parent) return [];
    return after?.prose && after.box.parent === parent ? [] : [new Box("pair", parent, index - 1, index + 1)];
  }

  #shape(box: Box): Shape {
    const lead = takeWhile(this.blocks.slice(box.start, Math.min(box.end, box.start + 9)), (block) => !block.prose);
    const [first, last] = [this.blocks[Math.min(box.start + lead.length, box.end - 1)], this.blocks[box.end - 1]];
    if (box.tag === "figure" || !first || !last) return "picture";
    const isLong = ({ text }: { text: string }) => text.length >= LIMITS.longest_label / 2;
    const title = lead.find((block) => block.linkShare > 0.9 && (block.level || isLong(block)))?.links[0];
    if (title) return this.metadata.destination(title.href) === "story" ? "teaser" : "titled";
    const link = box.tag === "li" && first.links[0];
    if (link && isLong(link) && first.text.startsWith(link.text) && this.metadata.destination(link.href) === "story")
      return "teaser";
    if (first.level || lead.some(({ level }) => level > 0 && level < 4)) {
      const { text = "", href = "" } = last.links.at(-1) ?? {};
      return PATTERNS.more_link.test(text.toLowerCase()) && this.metadata.destination(href) === "story"
        ? "teaser"
        : "titled";
    }
    if (!lead[0] && this.#isCaption(box)) return "picture";
    const label = lead[0] ?? last;
    const words = label.text.toLowerCase();
    if (label.prose || label.box.kind === first.box.kind || PATTERNS.filler.test(words)) return "plain";
    // A comment has a name, where an item has a number, a time or a title.
    return PATTERNS.item_label.test(words) || (label.level && countWords(words) > 2) ? "titled" : "signed";
  }

  /** Blurbs under a label of their own, on a page that has a player and hardly any other text. */
  #isPlaylist(run: Box[], start: number): boolean {
    const [{ headline, metadata }, label] = [this, this.blocks[start - 1]];
    if (!headline || !label || !metadata.hasPlayer || metadata.types.includes("liveblogposting")) return false;
    const isLabel = label.index > headline.index && countWords(label.text) <= 4 && /^[\p{L} ]+$/u.test(label.text);
    const areBlurbs = run.every((box) => this.#prose(box) < LIMITS.shortest_story);
    return isLabel && areBlurbs && this.#storyProse(headline.index + 1, label.index) < LIMITS.shortest_story;
  }

  /** Whether the story is told in these boxes: they follow a short introduction, and outweigh it. */
  #isList(run: Box[], shape?: Shape): boolean {
    const [{ headline, metadata }, [first]] = [this, run];
    if (!headline || !first || this.modules.has(this.blocks[first.start] ?? headline)) return false;
    const frame = first.around(headline.index);
    if (first.outwards((box) => box !== frame).some(isApart)) return false;
    if (metadata.types.includes("liveblogposting")) return true;
    const intro = this.#storyProse(headline.index + 1, first.start);
    if (intro > LIMITS.longest_teaser) return false;
    let balance = -intro;
    run.forEach(
      (box, at) => (balance += this.#prose(box) - this.#storyProse(box.end, run[at + 1]?.start ?? frame.end)),
    );
    const before = this.blocks[first.start - 1];
    const [hasHeading, isBrief] = [before !== headline && before?.level, intro <= LIMITS.longest_opening];
    if (balance < 0 || (hasHeading && !isBrief)) return false;
    if (shape === "teaser")
      return metadata.hasType("article_type") && isDescribed(headline, metadata) && isBrief && !hasHeading;
    return shape !== "signed" || intro < LIMITS.shortest_story;
  }

  #storyProse(start: number, end: number): number {
    const isStory = (block: Block) => block.prose > 0 && this.worth(block) === STORY;
    return this.#inside({ start, end }).reduce((sum, block) => sum + (isStory(block) ? block.prose : 0), 0);
  }
}

function isLoose(block: Block, box: Box | null): boolean {
  return block.box === box || (block.box.tag === "p" && block.box.parent === box);
}

function isApart({ tag, classes, id }: Box): boolean {
  return TAGS.column.has(tag) || PATTERNS.module_name.test(`${classes} ${id}`);
}

/** Ids are left out, since they are often a heading's words. WordPress copies topics into classes. */
function hasHint(classes: string): boolean {
  // Such a class has lost its style sheet, or the browser would have hidden the text.
  if (PATTERNS.hiding_class.test(classes)) return true;
  return PATTERNS.aside_name.test(classes.split(PATTERNS.topic_class).join(""));
}
