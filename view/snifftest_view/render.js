/** Draws a result. The popup and the server's page both use it, so they look and read alike. */

import { button, element } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Evidence, Probabilities, Result } from "./result.js" */
/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
/** @import { Wording } from "./wording.js" */

const FACT_CHECK_SEARCH = "https://toolbox.google.com/factcheck/explorer/search/";
const CLASSES = /** @type {const} */ (["reliable", "unreliable", "satire"]);

/**
 * @param {Wording} wording
 * @param {Result} result
 * @param {(index: number) => unknown} [onEvidence] Makes each piece of evidence a button.
 */
export function renderResult(wording, { verdict, reason, probabilities, evidence }, onEvidence) {
  if (verdict === "unscored" || !probabilities) {
    const why = reason ?? "not_article";
    return renderNotice({ reason: why, icon: "page", title: wording.reasons[why], message: wording.nextSteps[why] });
  }
  const sides = probabilities.reliable > 0.5 ? [false, true] : [true, false];
  return element(
    "section",
    { class: "result", "data-verdict": verdict },
    element(
      "div",
      { class: "card" },
      banner(verdict, wording.verdicts[verdict], wording.advice[verdict]),
      meter(wording, probabilities),
    ),
    ...sides.map((away) => evidenceList(wording, evidence, away, onEvidence)),
    element("p", { class: "limit" }, wording.limit),
  );
}

/** @typedef {{reason: string, icon: IconName, title: string, message: string}} Notice */

/**
 * Says why there is no verdict, and what to do next.
 * @param {Notice} notice
 */
export function renderNotice({ reason, icon, title, message }) {
  const attributes = { class: "result", "data-verdict": "unscored", "data-reason": reason };
  return element("section", attributes, element("div", { class: "card" }, banner(icon, title, message)));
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
  const href = `${FACT_CHECK_SEARCH}${encodeURIComponent(headline.toWellFormed())};hl=en`;
  const attributes = {
    class: "button",
    href,
    target: "_blank",
    rel: "noreferrer",
    title: "Sends the headline to Google’s Fact Check Explorer",
  };
  return element("a", attributes, icon("search"), wording.factCheck);
}

/**
 * @param {IconName} name
 * @param {string} title
 * @param {string} message
 */
function banner(name, title, message) {
  return element(
    "div",
    { class: "banner" },
    element("span", { class: "emblem" }, icon(name)),
    element("div", {}, element("h2", {}, title), element("p", {}, message)),
  );
}

/**
 * @param {Wording} wording
 * @param {Probabilities} probabilities
 */
function meter(wording, probabilities) {
  // A model with two classes has nothing to say about satire.
  const shares = CLASSES.filter((name) => name !== "satire" || probabilities.satire > 0).map((name) => {
    const bar = element("span", { class: `fill ${name}` });
    bar.style.flexGrow = String(probabilities[name] * 100);
    return { name, bar, label: `${wording.classes[name]} ${percent(probabilities[name])}` };
  });
  const attributes = {
    role: "meter",
    "aria-label": "Chance that it is reliable reporting",
    "aria-valuenow": String(Math.round(probabilities.reliable * 100)),
    "aria-valuetext": shares.map(({ label }) => label).join(", "),
  };
  const keys = shares.map(({ name, label }) => element("span", {}, element("span", { class: `fill ${name}` }), label));
  return element(
    "div",
    attributes,
    element("div", { class: "track" }, ...shares.map(({ bar }) => bar)),
    element("div", { class: "legend" }, ...keys),
  );
}

/**
 * Never 0% or 100%: the model is not certain of anything.
 * @param {number} share
 */
function percent(share) {
  if (share < 0.005) return "<1%";
  return share >= 0.995 ? ">99%" : `${Math.round(share * 100)}%`;
}

/**
 * @param {Wording} wording
 * @param {Evidence[]} evidence
 * @param {boolean} away
 * @param {(index: number) => unknown} [onEvidence]
 * @returns {Child}
 */
function evidenceList(wording, evidence, away, onEvidence) {
  const side = away ? "away" : "toward";
  const items = evidence
    .filter(({ weight }) => weight > 0 === away)
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .map((item) => {
      const quote = element("span", { class: "quote" }, item.text);
      const show = () => {
        quote.classList.add("opened");
        quote.scrollIntoView({ block: "nearest" });
        onEvidence?.(evidence.indexOf(item));
      };
      return element(
        "li",
        {},
        onEvidence ? button({ title: "Show it whole, and in the article" }, show, quote) : quote,
      );
    });
  if (!items.length) return null;
  const heading = element("h3", {}, element("mark", { class: side }, wording.evidence[side]));
  return element("div", { class: `evidence ${side}` }, heading, element("ul", {}, ...items));
}
