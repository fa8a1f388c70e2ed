/** Reads the page, or the selection, as text that can be traced back to the page's nodes. */

import type { Caveat, Declared, Field } from "@view/result.js";
import { type Block, collapse, readBlocks } from "./blocks";
import { findBody } from "./body";
import { findHeadline, withoutSiteName } from "./headline";
import { judgeKind, type Kind } from "./kind";
import { readMetadata } from "./metadata";
import { type Story, storyInView } from "./story";

export { READING_LINE } from "./story";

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
  if (document.contentType === "application/pdf") return trace("pdf", "", undefined, []);
  // An SVG or XML document has no body.
  if (!document.querySelector("body")) return trace("not_article", "", undefined, []);
  const metadata = readMetadata();
  const blocks = readBlocks(document.body);
  const { page, headline, body } = storyInView(blocks) ?? onlyStory(blocks, metadata.titles);
  const title = headline?.text ?? withoutSiteName(metadata.titles[0] ?? "");
  if (anyway) return trace("article", title, headline, body.length ? body : page);
  return trace(judgeKind({ page, body, title, metadata }), title, headline, body);
}

function onlyStory(page: Block[], titles: string[]): Story {
  const headline = findHeadline(page, titles);
  return { page, headline, body: findBody(page, headline) };
}

/** The text is empty when the selection is out of reach, as it is in a frame or a form field. */
export function readSelection(): Traced {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return trace("article", "", undefined, []);
  const range = selection.getRangeAt(0);
  const paragraphs = readBlocks(document.body).map((block) => block.nodes.filter((node) => range.intersectsNode(node)));
  const start = (node?: Text) => (node === range.startContainer ? range.startOffset : 0);
  const selected = (node: Text) =>
    node.data.slice(start(node), node === range.endContainer ? range.endOffset : undefined);
  const lines = paragraphs.map((nodes) => collapse(nodes.map(selected).join("")));
  const nodes = paragraphs.flat();
  return {
    reading: { kind: "article", title: "", text: lines.filter(Boolean).join("\n"), declared: [], caveats: [] },
    nodes: { title: [], text: nodes },
    offset: start(nodes[0]),
  };
}

function trace(kind: Reading["kind"], title: string, headline: Block | undefined, body: Block[]): Traced {
  return {
    reading: { kind, title, text: body.map((block) => block.text).join("\n"), declared: [], caveats: [] },
    nodes: { title: headline?.nodes ?? [], text: body.flatMap((block) => block.nodes) },
    offset: 0,
  };
}
