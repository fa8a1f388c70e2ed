/** The server's own page: paste a link or some text, and see the verdict beside the marked article. */

import { askServer } from "../snifftest_view/api.js";
import { byId, element } from "../snifftest_view/dom.js";
import { passages } from "../snifftest_view/findings.js";
import { markedArticle } from "../snifftest_view/marked-text.js";
import { renderFactCheckLink, renderNotice, renderResult, renderWaiting } from "../snifftest_view/render.js";
import wording from "../wording.json" with { type: "json" };

/** @import { Answer } from "../snifftest_view/api.js" */

const form = byId("form", HTMLFormElement);
const input = byId("input", HTMLTextAreaElement);
const title = byId("title", HTMLInputElement);
const token = byId("token", HTMLInputElement);
const view = byId("view", HTMLDivElement);
const article = byId("article", HTMLElement);

let latest = 0;

/** The link in the box, with the scheme that people leave out; null when the box holds text. */
function pastedLink() {
  const value = input.value.trim();
  if (/^[a-z]+:\/\/\S+$/i.test(value)) return value;
  return /^[\w-]+(?:\.[\w-]+)+(?:[/?:]\S*)?$/.test(value) ? `https://${value}` : null;
}

async function check() {
  const turn = ++latest;
  const url = pastedLink();
  const pasted = { title: title.value, text: input.value };
  article.hidden = true;
  view.replaceChildren(renderWaiting(url ? "Fetching the page…" : "Reading…"));
  const answer = await askServer(
    { address: new URL(".", location.href).href, token: token.value.trim() },
    url ? { url } : pasted,
  );
  if (turn !== latest) return;
  if ("verdict" in answer) {
    show(answer, answer.article ?? pasted);
    return;
  }
  view.replaceChildren(renderNotice(answer));
  if (answer.reason === "server_token") {
    byId("token-field", HTMLLabelElement).hidden = false;
    token.focus();
  }
}

/**
 * @param {Answer} result
 * @param {{title: string, text: string}} checked
 */
function show(result, checked) {
  view.replaceChildren(renderResult(wording, result, { onPassage: reveal }));
  if (checked.title) view.append(element("div", { class: "actions" }, renderFactCheckLink(wording, checked.title)));
  if (result.verdict === "unscored") return;
  const marks = passages(result);
  article.replaceChildren(element("p", {}, markedArticle(checked.text, "text", marks)));
  if (checked.title)
    article.prepend(element("h2", { class: "headline" }, markedArticle(checked.title, "title", marks)));
  article.hidden = false;
}

/** @param {number} index */
function reveal(index) {
  const mark = byId(`passage-${index}`, HTMLElement);
  mark.focus({ preventScroll: true });
  mark.scrollIntoView({ block: "center" });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  void check();
});
input.addEventListener("input", () => {
  byId("title-field", HTMLLabelElement).hidden = !input.value.trim() || pastedLink() !== null;
});
input.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(pastedLink() || event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.requestSubmit();
});
