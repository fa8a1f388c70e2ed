/** Chooses what to say of a result. Its twin is snifftest_cli/findings.py. */

/** @import { Field, Outlet, Result, Sign, Writing } from "./result.js" */
/** @import { GroupName, Message, Wording } from "./wording.js" */

/** @typedef {{field: Field, start: number, end: number, text: string, away: boolean, words: Sign["words"]}} Passage */
/** @typedef {{name: GroupName, away: boolean, sentences: Passage[]}} Group */

/**
 * The sentence that gives the advice and its ground. With neither advice nor a verdict, it says why there is none.
 * @param {Wording} wording
 * @param {Result} result
 * @returns {Message}
 */
export function lead(wording, result) {
  const { advice, ground, outlet } = result;
  const keys = {
    outlet: `outlet:${outlet?.imitates ? "imitates" : outlet?.standing}`,
    declared: "declared",
    writing: `writing:${writingKey(result)}`,
  };
  const words = wording.advice[advice][keys[ground ?? "writing"]];
  if (!words) return whyUnscored(wording, result);
  return { title: fill(words.title, outlet), message: fill(words.message, outlet) };
}

/**
 * @param {Wording} wording
 * @param {Writing} writing
 * @returns {Message}
 */
export function whyUnscored(wording, { reason }) {
  return { title: wording.reasons[reason ?? "not_article"], message: wording.nextSteps[reason ?? "not_article"] };
}

/**
 * The verdict, unless it would deny the warning signs that are listed under it.
 * @param {Writing} writing
 */
export function writingKey({ verdict, signs }) {
  return (verdict === "reliable" || verdict === "unsure") && signs.some(isWarning) ? "signs" : verdict;
}

/**
 * @param {string} words
 * @param {Outlet | null} outlet
 */
function fill(words, outlet) {
  /** @type {Record<string, string | null | undefined>} */
  const values = { site: outlet?.site, imitates: outlet?.imitates, source: outlet?.lists[0]?.name };
  return words.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? "");
}

/**
 * The signs by name: warnings first, and the commonest first. Evidence stands in where they leave a verdict unexplained.
 * @param {Writing} writing
 * @returns {Group[]}
 */
export function groups({ verdict, signs, evidence }) {
  const needsAway = verdict !== "reliable" && !signs.some(isWarning);
  const found = [
    ...signs.map((sign) => ({ ...sign, name: sign.sign, away: isWarning(sign) })),
    ...evidence
      .filter(({ weight }) => (weight > 0 ? needsAway : !signs.length))
      .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
      .map((item) => {
        const away = item.weight > 0;
        return { ...item, name: /** @type {GroupName} */ (away ? "away" : "toward"), away, words: [] };
      }),
  ];
  return [...new Set(found.map(({ name }) => name))]
    .map((name) => {
      const sentences = found.filter((sentence) => sentence.name === name);
      return { name, away: sentences.some(({ away }) => away), sentences };
    })
    .sort((a, b) => Number(b.away) - Number(a.away) || b.sentences.length - a.sentences.length);
}

/**
 * The sentences to mark in the article, each once. A warning sign decides the mark of one that has several signs.
 * @param {Writing} writing
 * @returns {Passage[]}
 */
export function passages(writing) {
  /** @type {Passage[]} */
  const distinct = [];
  for (const sentence of groups(writing).flatMap(({ sentences }) => sentences)) {
    if (!distinct.some((earlier) => overlap(earlier, sentence))) distinct.push(sentence);
  }
  return distinct;
}

/**
 * @param {Passage} a
 * @param {Passage} b
 */
export function overlap(a, b) {
  return a.field === b.field && a.start < b.end && b.start < a.end;
}

/** @param {Sign} sign */
function isWarning({ sign }) {
  return sign !== "sourced";
}
