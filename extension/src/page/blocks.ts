/** Reads a live page as the list of paragraphs that a reader sees, without changing it. */

import { LIMITS, PATTERNS, TAGS } from "./rules";
import { hasGap, isAbsent, isBlock, isIllegible, isVeiled } from "./styles";

/** An element that is not inline, in the tree as it is drawn. It holds the blocks from `start` up to `end`. */
export class Box {
  readonly classes: string;
  readonly id: string;
  readonly role: string;
  /** The same for boxes from one template. Later classes tell the first or the odd one from the rest. */
  readonly kind: string;
  hasPicture = false;

  constructor(
    readonly tag: string,
    readonly parent: Box | null,
    readonly start: number,
    public end: number,
    readonly element?: Element,
  ) {
    this.classes = nameOf(element, "class");
    this.id = nameOf(element, "id");
    this.role = nameOf(element, "role") || nameOf(element, "aria-label");
    this.kind = `${tag}.${/\S+/.exec(this.classes)?.[0].replace(/[-_]\d+$/, "") ?? ""}`;
  }

  get names(): string {
    return `${this.tag} ${this.role} ${this.classes} ${this.id}`;
  }

  /** This box and those around it, for as long as they pass the test. */
  outwards(passes: (box: Box) => boolean = () => true): Box[] {
    const boxes: Box[] = [];
    for (let box = this as Box | null; box && passes(box); box = box.parent) boxes.push(box);
    return boxes;
  }

  /** The smallest box around this one that also holds the block with that index. */
  around(index: number): Box {
    return this.parent && !this.holds({ index }) ? this.parent.around(index) : this;
  }

  covers(other: Box): boolean {
    return this.start <= other.start && other.end <= this.end;
  }

  holds({ index }: { index: number }): boolean {
    return this.start <= index && index < this.end;
  }
}

/** A run of text between two line breaks. */
export interface Block {
  index: number;
  text: string;
  box: Box;
  links: { text: string; href: string }[];
  linkShare: number;
  /** 1 to 6 for a heading, otherwise 0. */
  level: number;
  /** Its length if it is running text, as opposed to a label, a heading or a link. */
  prose: number;
  /** Those of an inline element around all of it. */
  classes: string;
  /** The live nodes that hold the text, kept for marks. */
  nodes: Text[];
}

const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"];

/** With `veiledToo`, only what is not drawn at all is left out. */
export function readBlocks(body: Element, veiledToo = false): Block[] {
  const blocks: Block[] = [];
  // Some sites hide the whole page until a script has run; then being hidden says nothing.
  const isDrawn = body.checkVisibility();
  let [raw, classes] = ["", ""];
  let nodes: Text[] = [];
  let links: Block["links"] = [];

  function endBlock(box: Box, href: string | null): void {
    let text = collapse(raw);
    if (text) {
      // A drop cap in a box of its own.
      const cap = blocks.at(-1);
      if (cap?.text.length === 1 && /^\p{Lu}\p{Ll}/u.test(cap.text + text))
        [text, nodes] = [cap.text + text, [...cap.nodes, ...nodes]];
      if (href !== null) links = [{ text, href }];
      const linkShare = lengthOf(links) / text.length;
      const level = HEADINGS.indexOf(box.tag) + 1 || HEADINGS.indexOf(box.parent?.tag ?? "") + 1;
      const prose = text.length >= LIMITS.shortest_paragraph * (level ? 2 : 1) && linkShare < 0.6 ? text.length : 0;
      blocks.push({ index: blocks.length, text, box, links, linkShare, level, prose, classes, nodes });
    }
    [raw, classes, nodes, links] = ["", "", [], []];
  }

  function visit(parent: Element, style: CSSStyleDeclaration | null, box: Box, href: string | null): void {
    for (const node of drawnChildren(parent)) {
      if (node.nodeType === Node.ELEMENT_NODE) visitElement(node as Element, box, href);
      if (node.nodeType !== Node.TEXT_NODE) continue;
      const { data } = node as Text;
      const { length } = data.trim();
      if (length ? style && isIllegible(parent, style, length) : !raw) continue;
      nodes.push(node as Text);
      raw += data;
    }
  }

  function visitElement(element: Element, box: Box, href: string | null): void {
    const tag = element.localName;
    const isCustom = tag.includes("-");
    box.hasPicture ||= TAGS.picture.has(tag);
    if (TAGS.textless.has(tag)) return;
    if (!element.firstChild && !element.shadowRoot && tag !== "slot") {
      if (raw && tag === "br" && HEADINGS.includes(box.tag)) raw += " ";
      else if (raw && !TAGS.inline.has(tag) && !isCustom) endBlock(box, href);
      return;
    }
    if (TAGS.menu.has(tag) && isMenu(element)) return;
    if (tag === "sup" && PATTERNS.footnote.test(`${raw.slice(-4)}^${element.textContent}`)) return;
    const isStyled = isDrawn && element.ownerDocument === document && tag !== "noscript";
    if (isStyled && isAbsent(element)) return;
    // Styles take time to ask for, and a link that stands alone is no part of a story in any case.
    const isAlone = (href !== null || tag === "a") && box.tag !== "p" && !raw;
    const style = isStyled && !veiledToo && !isAlone ? getComputedStyle(element) : null;
    if (style && isVeiled(element, style)) return;

    const isInline = TAGS.inline.has(tag) || ((raw !== "" || box.tag === "p") && (isCustom || TAGS.control.has(tag)));
    if (isInline) {
      const [start, count, breaks] = [raw.length, blocks.length, style && href === null && isBlock(style)];
      if (breaks && raw) endBlock(box, href);
      const [linked, held] = [links.length, nodes.length];
      // A link around very much is an unclosed tag.
      const isLink = tag === "a" && href === null && element.textContent.length <= LIMITS.longest_link;
      const link = isLink ? element.getAttribute("href") : null;
      visit(element, style, box, link ?? href);
      if (link !== null) links.push({ text: collapse(raw.slice(count === blocks.length ? start : 0)), href: link });
      // Nothing but links, inside a sentence, is a card that a style sheet shows on hover.
      const isCard =
        links.length > linked + 2 && lengthOf(links.slice(linked)) > 0.95 * collapse(raw.slice(start)).length;
      if (isCard && start && count === blocks.length)
        [raw, links.length, nodes.length] = [raw.slice(0, start), linked, held];
      if (!start && raw && !element.nextSibling) classes += ` ${nameOf(element, "class")}`;
      if (breaks && raw) endBlock(box, href);
      else if (raw && style && hasGap(element, style)) raw += " ";
      return;
    }
    if (raw) endBlock(box, href);
    const inner = new Box(tag, box, blocks.length, 0, element);
    const innerHref = TAGS.control.has(tag) ? "" : href;
    visit(element, style, inner, innerHref);
    if (raw) endBlock(inner, innerHref);
    inner.end = blocks.length;
    box.hasPicture ||= inner.hasPicture;
  }

  const root = new Box("body", null, 0, 0);
  visit(body, isDrawn && !veiledToo ? getComputedStyle(body) : null, root, null);
  endBlock(root, null);
  root.end = blocks.length;
  return blocks;
}

/** The tree as it is drawn runs through shadow roots and slots. */
function drawnChildren(element: Element): Node[] {
  const tag = element.localName;
  const assigned = tag === "slot" ? (element as HTMLSlotElement).assignedNodes() : [];
  if (assigned.length) return assigned;
  if (TAGS.shut.has(tag) && !element.hasAttribute("open")) return [];
  if (tag === "noscript" && !element.firstElementChild) {
    // Where scripts run, its markup is left as text.
    const markup = element.textContent;
    return markup.includes("</p>") ? [new DOMParser().parseFromString(markup, "text/html").body] : [];
  }
  const children = [];
  for (let node = (element.shadowRoot ?? element).firstChild; node; node = node.nextSibling) children.push(node);
  return children;
}

/** Long menus are half of a page's elements, and nothing in them is of use. */
function isMenu(element: Element): boolean {
  const links = element.getElementsByTagName("a").length;
  if (links < LIMITS.menu_links || element.querySelector("h1")) return false;
  return countWords(collapse(element.textContent)) < links * LIMITS.menu_link_words;
}

function nameOf(element: Element | undefined, attribute: string): string {
  return element?.getAttribute(attribute)?.slice(0, LIMITS.longest_names).toLowerCase() ?? "";
}

export function collapse(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

export function textOf(blocks: Block[]): string {
  return blocks.map((block) => block.text).join("\n");
}

export function lengthOf(some: { text: string }[]): number {
  return some.reduce((sum, { text }) => sum + text.length, 0);
}

export function proseIn(blocks: Block[]): number {
  return blocks.reduce((sum, block) => sum + block.prose, 0);
}

export function countWords(text: string): number {
  return text.split(" ").length;
}

export function takeWhile<Item>(items: Item[], passes: (item: Item) => boolean): Item[] {
  const end = items.findIndex((item) => !passes(item));
  return end < 0 ? items : items.slice(0, end);
}

/** The items under each key, in order. */
export function groupBy<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[][] {
  return [...Map.groupBy(items, keyOf).values()];
}
