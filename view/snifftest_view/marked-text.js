/** Shows an article with its evidence marked. */

import { element } from "./dom.js";

/** @import { Evidence, Field } from "./result.js" */

/**
 * The field's text, with a mark whose id is `evidence-N` around the Nth piece of evidence.
 * @param {string} text
 * @param {Field} field
 * @param {Evidence[]} evidence
 */
export function markedText(text, field, evidence) {
  // Offsets count code points, which is what Array.from splits by.
  const characters = Array.from(text);
  const fragment = new DocumentFragment();
  let done = 0;
  for (const item of evidence.filter((each) => each.field === field).sort((a, b) => a.start - b.start)) {
    const attributes = {
      id: `evidence-${evidence.indexOf(item)}`,
      class: item.weight > 0 ? "away" : "toward",
      tabindex: "-1",
    };
    fragment.append(characters.slice(done, item.start).join(""), element("mark", attributes, item.text));
    done = item.end;
  }
  fragment.append(characters.slice(done).join(""));
  return fragment;
}
