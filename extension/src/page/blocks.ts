/** Reads a live page as a list of paragraphs, without changing it. */

/** A run of text between two block boundaries. */
export interface Block {
  text: string;
  /** The live nodes that hold the text, kept for highlighting. */
  nodes: Text[];
  /** The share of the text that is inside links, from 0 to 1. */
  linkShare: number;
  box: Box;
}

/** An element in the tree as it is drawn, which runs through shadow roots and slots. */
export interface Box {
  element: Element;
  tag: string;
  parent: Box | null;
  /** Its class names and id, read on first use. */
  names?: string;
}

const tags = (names: string) => new Set(names.split(" "));

const INLINE = tags(
  "a abbr acronym b bdi bdo big cite code data del dfn em font i ins kbd mark nobr q ruby s samp slot small " +
    "span strike strong sub sup time tt u var wbr",
);
const NEVER_PROSE = tags(
  "aside audio button canvas datalist dialog embed figcaption footer iframe img input label link math menu " +
    "meta nav noscript object picture rt script select style svg template textarea video",
);
const NEVER_PROSE_ROLES = tags("alertdialog complementary contentinfo dialog menu menubar navigation");
const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"];

export function readBlocks(body: Element): Block[] {
  const blocks: Block[] = [];
  // Some sites hide the whole page until a script has run; then being hidden says nothing.
  const skipsHidden = body.checkVisibility();
  let nodes: Text[] = [];
  let raw = "";
  let linked = 0;

  function endBlock(box: Box): void {
    if (!raw) return;
    const text = collapse(raw);
    blocks.push({ text, nodes, linkShare: Math.min(1, linked / text.length), box });
    [nodes, raw, linked] = [[], "", 0];
  }

  function visit(node: Node, parent: Box, block: Box, inLink: boolean): void {
    if (node.nodeType === Node.TEXT_NODE) {
      const { data } = node as Text;
      if (!raw && !data.trim()) return;
      nodes.push(node as Text);
      raw += data;
      if (inLink) linked += collapse(data).length;
    } else if (node.nodeType === Node.ELEMENT_NODE) {
      const element = node as Element;
      const tag = element.localName;
      if (NEVER_PROSE.has(tag) || NEVER_PROSE_ROLES.has(element.role ?? "")) return;
      if (skipsHidden && isHidden(element)) return;
      const box = { element, tag, parent };
      if (INLINE.has(tag) || (raw && tag.includes("-"))) {
        visitChildren(box, block, inLink || (tag === "a" && element.hasAttribute("href")));
      } else {
        endBlock(block);
        visitChildren(box, box, inLink);
        endBlock(box);
      }
    }
  }

  function visitChildren(box: Box, block: Box, inLink: boolean): void {
    const assigned = box.tag === "slot" ? (box.element as HTMLSlotElement).assignedNodes() : [];
    for (const node of assigned) visit(node, box, block, inLink);
    if (assigned.length) return;
    const holder = box.element.shadowRoot ?? box.element;
    for (let node = holder.firstChild; node; node = node.nextSibling) visit(node, box, block, inLink);
  }

  const root = { element: body, tag: "body", parent: null };
  visitChildren(root, root, false);
  endBlock(root);
  return blocks;
}

export function collapse(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

/** The innermost box around the block that passes the test. */
export function closest(block: Block, test: (box: Box) => boolean): Box | null {
  let box: Box | null = block.box;
  while (box && !test(box)) box = box.parent;
  return box;
}

export function namesOf(box: Box): string {
  return (box.names ??= `${box.element.getAttribute("class") ?? ""} ${box.element.getAttribute("id") ?? ""}`);
}

/** How much of these blocks' text each enclosing box holds. */
export function lengthByBox(blocks: Block[]): Map<Box, number> {
  const lengths = new Map<Box, number>();
  for (const block of blocks) {
    for (let box: Box | null = block.box; box; box = box.parent) {
      lengths.set(box, (lengths.get(box) ?? 0) + block.text.length);
    }
  }
  return lengths;
}

/** Running text, as opposed to a label, a heading or a link. */
export function isProse(block: Block): boolean {
  return block.text.length >= 80 && block.linkShare < 0.5 && !headingLevel(block);
}

/** 1 to 6 for a heading, otherwise 0. */
export function headingLevel({ box }: Block): number {
  return HEADINGS.indexOf(box.tag) + 1 || HEADINGS.indexOf(box.parent?.tag ?? "") + 1;
}

export function totalLength(blocks: Block[]): number {
  return blocks.reduce((sum, block) => sum + block.text.length, 0);
}

function isHidden(element: Element): boolean {
  // An element with `display: contents` has no box of its own, yet its children are drawn.
  return !element.checkVisibility() && getComputedStyle(element).display !== "contents";
}
