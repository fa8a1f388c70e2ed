/** Reads the page, or the selection, as text that can be traced back to the page's nodes. */

import type { Caveat, Declared, Field } from "@view/result.js";
import { type Block, collapse, proseIn, readBlocks, textOf } from "./blocks";
import { findDeclared } from "./declared";
import { titleOf } from "./headline";
import { storyInView } from "./in-view";
import { judgeKind, type Kind } from "./kind";
import { Metadata } from "./metadata";
import { hasNextPage } from "./onward";
import { LIMITS } from "./rules";

export { READING_LINE } from "./in-view";

export interface Reading {
  kind: Kind | "pdf";
  title: string;
  text: string;
  declared: Declared[];
  caveats: Caveat[];
}

/** A reading, and for each field the nodes that hold the same characters, white space apart. */
export interface Traced {
  reading: Reading;
  nodes: Record<Field, Text[]>;
  /** Where the text starts in its first node. */
  offset: number;
}

/** With `anyway`, a page in which no story can be found is read whole. */
export function readPage(anyway = false): Traced {
  if (document.contentType === "application/pdf") return trace({ kind: "pdf" });
  // An SVG or XML document has no body.
  if (!document.querySelector("body")) return trace({ kind: "not_article" });
  const metadata = new Metadata();
  let story = storyInView(readBlocks(document.body), metadata);
  if (proseIn(story.body) < LIMITS.shortest_article) {
    // Sites veil the story until a script has run.
    const veiled = storyInView(readBlocks(document.body, true), metadata);
    if (veiled.headline && proseIn(veiled.body) >= LIMITS.shortest_story) story = { ...veiled, isUnsure: true };
  }
  const { page, headline, body } = story;
  const [kind, title] = [anyway ? "article" : judgeKind(story, metadata), titleOf(headline, metadata)];
  const caveats: Caveat[] = [];
  if (kind === "article" && hasNextPage(story, metadata)) caveats.push("more_pages");
  if (kind === "article" && story.isUnsure) caveats.push("unsure_story");
  const declared = kind === "not_article" ? [] : findDeclared(story, metadata);
  return trace({ kind, title, declared, caveats }, headline, anyway && !body.length ? page : body);
}

/** The text is empty when the selection is out of reach, as it is in a frame or a form field. */
export function readSelection(): Traced {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return trace({});
  const range = selection.getRangeAt(0);
  const paragraphs = readBlocks(document.body).map((block) => block.nodes.filter((node) => range.intersectsNode(node)));
  const start = (node?: Text) => (node === range.startContainer ? range.startOffset : 0);
  const selected = (node: Text) =>
    node.data.slice(start(node), node === range.endContainer ? range.endOffset : undefined);
  const lines = paragraphs.map((nodes) => collapse(nodes.map(selected).join("")));
  const nodes = paragraphs.flat();
  const { reading } = trace({ text: lines.filter(Boolean).join("\n") });
  return { reading, nodes: { title: [], text: nodes }, offset: start(nodes[0]) };
}

function trace(reading: Partial<Reading>, headline?: Block, body: Block[] = []): Traced {
  return {
    reading: { kind: "article", title: "", text: textOf(body), declared: [], caveats: [], ...reading },
    nodes: { title: headline?.nodes ?? [], text: body.flatMap((block) => block.nodes) },
    offset: 0,
  };
}
