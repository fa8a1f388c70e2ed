/** Shows text with parts of it marked. */

import { element } from "./dom.js";

/** @import { Passage } from "./findings.js" */
/** @import { Field } from "./result.js" */

/**
 * The field's text, with a mark whose id is `passage-N` around the Nth passage.
 * @param {string} text
 * @param {Field} field
 * @param {Passage[]} passages
 */
export function markedArticle(text, field, passages) {
  const spans = passages.flatMap(({ field: its, start, end, away }, index) => {
    const attributes = { id: `passage-${index}`, class: away ? "away" : "toward", tabindex: "-1" };
    return its === field ? [{ start, end, attributes }] : [];
  });
  const article = marked(text, spans);
  if (!/\n\s*\n/.test(text)) spaceLines(article);
  return article;
}

/**
 * A sentence, with a mark around each of its deciding words.
 * @param {Passage} passage
 */
export function markedSentence({ text, start, words }) {
  return marked(
    text,
    words.map(([from, to]) => ({ start: from - start, end: to - start })),
  );
}

/**
 * A page's text has one paragraph a line, which would read as a wall.
 * @param {DocumentFragment} article
 */
function spaceLines(article) {
  for (const node of [...article.childNodes].filter((child) => child instanceof Text)) {
    const parts = new DocumentFragment();
    for (const part of node.data.split(/(?<=\n)/)) {
      parts.append(part);
      if (part.endsWith("\n")) parts.append(element("br", {}));
    }
    node.replaceWith(parts);
  }
}

/**
 * @param {string} text
 * @param {{start: number, end: number, attributes?: Record<string, string>}[]} spans
 */
function marked(text, spans) {
  // Offsets count code points, which is what Array.from splits by.
  const characters = Array.from(text);
  const fragment = new DocumentFragment();
  let done = 0;
  for (const { start, end, attributes } of spans.sort((a, b) => a.start - b.start)) {
    if (start < done) continue;
    const inside = characters.slice(start, end).join("");
    fragment.append(characters.slice(done, start).join(""), element("mark", attributes, inside));
    done = end;
  }
  fragment.append(characters.slice(done).join(""));
  return fragment;
}
