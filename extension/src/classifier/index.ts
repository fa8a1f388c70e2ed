/** Article in, result out. Its twin is snifftest/classifier.py. */

import type { Result } from "@view/result.js";
import type { Article, LoadClassifier } from "./types";
import { loadModel } from "./writing";

export const loadClassifier: LoadClassifier = async (address) => {
  const { version, thresholds, judge } = await loadModel(address);

  async function classify(article: Article): Promise<Result> {
    const { title, text } = checked(article);
    const writing = await judge(title, text);
    const advice = writing.verdict === "unreliable" ? "warning" : writing.verdict === "satire" ? "satire" : "none";
    return { ...writing, advice, outlet: null, declared: [] };
  }

  return { version, thresholds, classify };
};

function checked(article: unknown): Required<Article> {
  const { title, text } = (article ?? {}) as Record<string, unknown>;
  if (typeof text !== "string" || (title != null && typeof title !== "string")) {
    throw new TypeError("classify takes {text, title}, where text is a string and title is an optional string.");
  }
  return { title: title ?? "", text };
}
