/** Draws a result. The popup and the server's page both use it, so they look and read alike. */

import { button, element } from "./dom.js";
import { groups, lead, overlap, passages, whyUnscored, writingKey } from "./findings.js";
import { icon } from "./icons.js";
import { markedSentence } from "./marked-text.js";

/** @import { Problem } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Group, Passage } from "./findings.js" */
/** @import { IconName } from "./icons.js" */
/** @import { Ground, Listing, Outlet, Result } from "./result.js" */
/** @import { Message, Wording } from "./wording.js" */

/** @typedef {Message & {reason: string, icon: IconName}} Notice */

const FACT_CHECK_SEARCH = "https://toolbox.google.com/factcheck/explorer/search/";

/**
 * The advice, and under it the three readings that it is drawn from.
 * @param {Wording} wording
 * @param {Result} result
 * @param {object} [options]
 * @param {(index: number) => unknown} [options.onPassage] Makes each sentence a button. The index is into `passages`.
 * @param {Notice} [options.notice] Why the writing was not judged, where the caller knows better than the result.
 * @param {Child} [options.outletTools] Goes under the outlet's entries.
 */
export function renderResult(wording, result, { onPassage, notice, outletTools } = {}) {
  const { verdict, advice, ground, outlet, declared, caveats } = result;
  const key = writingKey(result);
  const silence = notice ?? { reason: result.reason ?? "", icon: "page", ...whyUnscored(wording, result) };
  const isSilent = key === "unscored" && !ground;
  const summary = key === "unscored" ? [strong(silence.title), hint(silence.message)] : [strong(wording.verdicts[key])];
  // Unless the advice rests on another reading, the card has summed up the writing already.
  const writing = [...(ground && ground !== "writing" ? summary : []), ...signLists(wording, result, onPassage)];
  const labels = declared.map((label) => element("p", {}, wording.declared[label]));
  return element(
    "section",
    {
      class: "result",
      "data-advice": advice,
      "data-verdict": verdict,
      ...(key === "unscored" && { "data-reason": silence.reason }),
    },
    isSilent ? card(silence.icon, silence) : card(advice, lead(wording, result)),
    ...caveats.map((caveat) => element("p", { class: "caveat" }, icon("info"), wording.caveats[caveat])),
    outlet && reading(wording, "outlet", [...outletLines(wording, outlet), outletTools]),
    reading(wording, "declared", labels),
    reading(wording, "writing", writing),
    !isSilent && element("p", { class: "hint" }, wording.limit),
  );
}

/**
 * The advice alone, while the signs are still being looked for.
 * @param {Wording} wording
 * @param {Result} result
 * @param {Message} ifNone
 */
export function renderAdvice(wording, result, ifNone) {
  const { advice } = result;
  const attributes = { class: "result", "data-advice": advice, "aria-busy": "true" };
  return element("section", attributes, card(advice, advice === "none" ? ifNone : lead(wording, result)));
}

/**
 * Says why there is no result, and what to do next.
 * @param {Notice} notice
 */
export function renderNotice(notice) {
  const attributes = { class: "result", "data-advice": "none", "data-verdict": "unscored" };
  return element("section", { ...attributes, "data-reason": notice.reason }, card(notice.icon, notice));
}

/**
 * Why a server could not check a page, under the advice on its outlet if there is any.
 * @param {Wording} wording
 * @param {Problem} problem
 */
export function renderProblem(wording, { advice, ground, outlet, ...notice }) {
  if (!advice || !ground || !outlet) return renderNotice(notice);
  const nothing = { reason: null, probabilities: null, evidence: [], model: "", signs: [], caveats: [], declared: [] };
  return renderResult(wording, { ...nothing, verdict: "unscored", advice, ground, outlet }, { notice });
}

/** @param {string} message */
export function renderWaiting(message) {
  return element("p", { class: "waiting" }, message);
}

/**
 * @param {Wording} wording
 * @param {string} headline
 */
export function renderFactCheckLink(wording, headline) {
  // The Explorer's router reads parentheses in a path as its own syntax, and encodeURIComponent leaves them.
  const query = encodeURIComponent(headline.toWellFormed()).replaceAll("(", "%28").replaceAll(")", "%29");
  const attributes = { class: "button", title: "Sends the headline to Google’s Fact Check Explorer" };
  return outsideLink(`${FACT_CHECK_SEARCH}${query};hl=en`, attributes, wording.factCheck);
}

/**
 * @param {string} href
 * @param {Record<string, string>} attributes
 * @param {...Child} children
 */
export function outsideLink(href, attributes, ...children) {
  return element("a", { href, target: "_blank", rel: "noreferrer", ...attributes }, ...children);
}

/**
 * @param {IconName} name
 * @param {Message} words
 */
function card(name, { title, message }) {
  return element(
    "div",
    { class: "card" },
    element("span", { class: "emblem" }, icon(name)),
    element("div", {}, element("h2", {}, title), element("p", {}, message)),
  );
}

/**
 * @param {Wording} wording
 * @param {Ground} name
 * @param {Child[]} lines
 */
function reading(wording, name, lines) {
  const heading = element("h3", {}, wording.readings[name]);
  return lines.length > 0 && element("div", { class: `reading ${name}` }, heading, element("div", {}, ...lines));
}

/**
 * @param {Wording} wording
 * @param {Outlet} outlet
 */
function outletLines(wording, { site, lists }) {
  const listings = lists.map((listing) => listingLine(wording, listing));
  return [strong(site), ...(listings.length ? listings : [hint(wording.unlisted)])];
}

/**
 * @param {Wording} wording
 * @param {Listing} listing
 */
function listingLine(wording, { name, says, date, dispute }) {
  // A server's answer chooses this address, so only a web page will do.
  const link =
    dispute?.startsWith("https://") &&
    outsideLink(dispute, { "aria-label": `${wording.dispute} this entry with ${name}` }, wording.dispute);
  const detail = element("span", { class: "hint" }, date, date && link && " · ", link);
  return element("p", { class: "listing" }, `${name}: ${says} `, detail);
}

/**
 * @param {Wording} wording
 * @param {Result} result
 * @param {(index: number) => unknown} [onPassage]
 */
function signLists(wording, result, onPassage) {
  const marked = passages(result);
  /** @param {Passage} sentence */
  const item = (sentence) => {
    const quote = element("span", { class: "quote", dir: "auto" }, markedSentence(sentence));
    const show = () => onPassage?.(marked.findIndex((passage) => overlap(passage, sentence)));
    return element(
      "li",
      {},
      onPassage ? button({ title: "Show it in the article" }, show, quote) : element("div", {}, quote),
    );
  };
  return groups(result).map((group) =>
    element(
      "details",
      { class: `sign ${group.away ? "away" : "toward"}`, "data-sign": group.name },
      groupSummary(wording, group),
      element("ul", {}, ...group.sentences.map(item)),
    ),
  );
}

/**
 * @param {Wording} wording
 * @param {Group} group
 */
function groupSummary(wording, { name, sentences }) {
  const { name: words, why } = wording.groups[name];
  const title = element("b", {}, `${words} (${sentences.length})`);
  return element("summary", {}, title, icon("chevron"), element("span", { class: "hint" }, why));
}

/** @param {string} words */
function strong(words) {
  return element("p", {}, element("b", {}, words));
}

/** @param {string} words */
function hint(words) {
  return element("p", { class: "hint" }, words);
}
