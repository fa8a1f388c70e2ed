/** The server's own page: paste a link or some text, and see the advice beside the marked article. */

import { askServer } from "../snifftest_view/api.js";
import { byId, element } from "../snifftest_view/dom.js";
import { passages } from "../snifftest_view/findings.js";
import { markedArticle } from "../snifftest_view/marked-text.js";
import { pastedLink } from "../snifftest_view/pasted-link.js";
import { renderFactCheckLink, renderProblem, renderResult, renderWaiting } from "../snifftest_view/render.js";
import wording from "../wording.json" with { type: "json" };

/** @import { Answer } from "../snifftest_view/api.js" */

const form = byId("form", HTMLFormElement);
const input = byId("input", HTMLTextAreaElement);
const title = byId("title", HTMLInputElement);
const titleField = byId("title-field", HTMLLabelElement);
const token = byId("token", HTMLInputElement);
const view = byId("view", HTMLDivElement);
const article = byId("article", HTMLElement);

let latest = 0;

async function check() {
  const turn = ++latest;
  const url = pastedLink(input.value);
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
  view.replaceChildren(renderProblem(wording, answer));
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
  titleField.hidden = !input.value.trim() || pastedLink(input.value) !== null;
  // A headline that cannot be seen must not be judged with the next text.
  if (titleField.hidden) title.value = "";
});
input.addEventListener("paste", () => {
  // Nor does it belong to a text that is pasted over the whole of its own.
  if (input.value && input.selectionEnd - input.selectionStart === input.value.length) title.value = "";
});
input.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(pastedLink(input.value) || event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.requestSubmit();
});
