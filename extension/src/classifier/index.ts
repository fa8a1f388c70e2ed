/** Article in, result out. Its twin is snifftest/classifier.py. */

import type { Result } from "@view/result.js";
import { resultOf } from "../outlets/advice";
import { Outlets } from "../outlets/lookup";
import { checkDigests } from "./digests";
import { ModelFolder } from "./model-folder";
import type { Article, LoadClassifier } from "./types";
import { loadModel } from "./writing";

export { CATALOGUE } from "../outlets/catalogue";
export { readList } from "../outlets/read";

export const loadClassifier: LoadClassifier = async (address, lists) => {
  if (Array.isArray(lists)) throw new TypeError("loadClassifier takes its lists as {lists, own, trusted}.");
  const outlets = new Outlets(lists);
  const folder = new ModelFolder(address);
  const loading = [checkDigests(folder), loadModel(folder)] as const;
  // A file that was changed is the cause of whatever else goes wrong.
  await Promise.allSettled(loading);
  const [, { version, thresholds, judge }] = await Promise.all(loading);

  async function classify(article: Article, { evidence = true } = {}): Promise<Result> {
    const { title, text, url, declared } = checked(article);
    return resultOf(await judge(title, text, evidence), outlets.lookUp(url), declared);
  }

  return { version, thresholds, classify };
};

function checked(article: unknown): Required<Article> {
  const { title, text, url, declared } = (article ?? {}) as Record<string, unknown>;
  if (typeof text !== "string" || [title, url].some((field) => field != null && typeof field !== "string")) {
    throw new TypeError(
      "classify takes {text, title, url}, where text is a string and the others are optional strings.",
    );
  }
  if (declared != null && !Array.isArray(declared)) throw new TypeError('declared is a list, such as ["satire"].');
  return { title: title ?? "", text, url: url ?? null, declared: (declared ?? []) as unknown } as Required<Article>;
}
