/** Article in, result out. Its twin is snifftest/classifier.py. */

import "./backend";
import type { Featuriser, Inputs } from "./featuriser";
import { Gate } from "./gate";
import { fetchFile, folderAt, readSettings, type Settings } from "./model-folder";
import { Network } from "./network";
import type { Article, Reason, Result } from "./result";
import { loadSequenceFeaturiser } from "./sequence";
import { loadStyleFeaturiser } from "./style";
import { decide, type Thresholds } from "./verdict";

export type * from "./result";
export type { Thresholds } from "./verdict";

/** Set by the build, so that an extension carries only the featuriser of the model that it bundles. */
declare const FEATURISER: "style" | "sequence" | "all";

export class Classifier {
  readonly version: string;
  readonly thresholds: Thresholds;
  readonly #gate: Gate;
  readonly #featuriser: Featuriser;
  readonly #network: Network;

  constructor(settings: Settings, featuriser: Featuriser, network: Network) {
    this.version = settings.version;
    this.thresholds = settings.thresholds;
    this.#gate = new Gate(settings.gate, settings.fields);
    this.#featuriser = featuriser;
    this.#network = network;
  }

  async classify(article: Article): Promise<Result> {
    const { title, text } = checked(article);
    const reason = this.#gate.reasonForSilence(title, text);
    if (reason) return this.unscored(reason);
    const { inputs, explain } = this.#featuriser.read(title, text);
    const outputs = await this.#network.run(inputs);
    const [reliable = NaN, unreliable = NaN, satire = NaN] = outputs.probabilities ?? [];
    const probabilities = { reliable, unreliable, satire };
    return {
      verdict: decide(probabilities, this.thresholds),
      reason: null,
      probabilities,
      evidence: (outputs.contributions && explain?.(outputs.contributions)) ?? [],
      model: this.version,
    };
  }

  encode(article: Article): Inputs {
    const { title, text } = checked(article);
    return this.#featuriser.read(title, text).inputs;
  }

  unscored(reason: Reason): Result {
    return { verdict: "unscored", reason, probabilities: null, evidence: [], model: this.version };
  }
}

/** Loads a folder written by `snifftest export`. The address may be relative to the page. */
export async function loadClassifier(folderUrl: string | URL): Promise<Classifier> {
  const folder = folderAt(folderUrl);
  const loading = [readSettings(folder), loadFeaturiser(folder), Network.load(folder)] as const;
  // They load together, but a wrong folder or format is the error worth reporting.
  await Promise.allSettled(loading);
  const [settings, featuriser, network] = await Promise.all(loading);
  return new Classifier(settings, featuriser, network);
}

async function loadFeaturiser(folder: URL): Promise<Featuriser> {
  const vocabulary = (await (await fetchFile(folder, "vocabulary.json")).json()) as { kind: string };
  if (FEATURISER !== "sequence" && vocabulary.kind === "style") return loadStyleFeaturiser(vocabulary);
  if (FEATURISER !== "style" && vocabulary.kind === "sequence") return loadSequenceFeaturiser(vocabulary);
  throw new Error(`This build has no featuriser named "${vocabulary.kind}".`);
}

function checked(article: unknown): Required<Article> {
  const { title, text } = (article ?? {}) as Record<string, unknown>;
  if (typeof text !== "string" || (title != null && typeof title !== "string")) {
    throw new TypeError("classify takes {text, title}, where text is a string and title is an optional string.");
  }
  return { title: title ?? "", text };
}
