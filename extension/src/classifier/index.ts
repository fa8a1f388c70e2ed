/** Article in, result out. Its twin is snifftest/classifier.py. */

import "./backend";
import { loadFeaturiser } from "./featuriser";
import { Gate } from "./gate";
import { ModelFolder } from "./model-folder";
import { Network } from "./network";
import type { Result } from "@view/result.js";
import type { Article, LoadClassifier } from "./types";
import { decide } from "./verdict";

export const loadClassifier: LoadClassifier = async (address) => {
  const folder = new ModelFolder(address);
  const loading = [folder.settings(), loadFeaturiser(folder), Network.load(folder)] as const;
  // They load together, but a wrong folder or format is the error worth reporting.
  await Promise.allSettled(loading);
  const [settings, featuriser, network] = await Promise.all(loading);
  const { version, thresholds } = settings;
  const gate = new Gate(settings.gate, settings.fields);

  async function classify(article: Article): Promise<Result> {
    const { title, text } = checked(article);
    const reason = gate.reasonForSilence(title, text);
    if (reason) return { verdict: "unscored", reason, probabilities: null, evidence: [], model: version };
    const { inputs, explain } = featuriser.read(title, text);
    const outputs = await network.run(inputs);
    const [reliable = NaN, unreliable = NaN, satire = NaN] = outputs.probabilities ?? [];
    const probabilities = { reliable, unreliable, satire };
    const evidence = (outputs.contributions && explain?.(outputs.contributions)) ?? [];
    return { verdict: decide(probabilities, thresholds), reason: null, probabilities, evidence, model: version };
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
