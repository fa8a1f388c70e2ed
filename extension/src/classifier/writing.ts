/** The reading of the writing: a model folder at work. Its twin is snifftest/writing.py. */

import type { Reason, Writing } from "@view/result.js";
import { loadFeaturiser } from "./featuriser";
import { Gate } from "./gate";
import type { ModelFolder } from "./model-folder";
import type { Network } from "./network";
import type { Thresholds } from "./types";
import { decide } from "./verdict";

export interface Model {
  version: string;
  thresholds: Thresholds;
  hasSigns: boolean;
  /** Without `evidence`, the result has neither evidence nor signs. */
  judge: (title: string, text: string, evidence: boolean) => Promise<Writing>;
}

/** With `signsLater`, the weights that only signs need are loaded when evidence is first asked for. */
export async function loadModel(folder: ModelFolder, { signsLater = false } = {}): Promise<Model> {
  // The network is asked for first, since it has the most steps ahead of it.
  const first = loadNetwork(folder, signsLater);
  const loading = [folder.settings(), loadFeaturiser(folder), first] as const;
  // They load together, but a wrong folder or format is the error worth reporting.
  await Promise.allSettled(loading);
  const [settings, featuriser, network] = await Promise.all(loading);
  const { version, thresholds } = settings;
  const gate = new Gate(settings.gate, settings.fields);
  const hasSigns = network.outputNames.includes("signs");
  let whole: Promise<Network> | undefined;

  async function judge(title: string, text: string, withEvidence: boolean): Promise<Writing> {
    const reason = gate.reasonForSilence(title, text);
    if (reason) return unscored(reason);
    const { inputs, isWhole, explain } = featuriser.read(title, text, withEvidence);
    const needed = withEvidence && hasSigns && signsLater ? await (whole ??= loadNetwork(folder, false)) : network;
    const outputs = await needed.run(inputs, explain ? undefined : ["probabilities"]);
    const [reliable = NaN, unreliable = NaN, satire = NaN] = outputs.probabilities ?? [];
    const probabilities = { reliable, unreliable, satire };
    const { evidence = [], signs = [] } = explain?.(outputs) ?? {};
    const verdict = decide(probabilities, thresholds);
    return { verdict, reason, probabilities, evidence, model: version, signs, caveats: isWhole ? [] : ["too_long"] };
  }

  function unscored(reason: Reason): Writing {
    return { verdict: "unscored", reason, probabilities: null, evidence: [], model: version, signs: [], caveats: [] };
  }

  return { version, thresholds, hasSigns, judge };
}

/** Group 1 of the weights holds all that a verdict needs. */
async function loadNetwork(folder: ModelFolder, verdictOnly: boolean): Promise<Network> {
  const [{ Network }, graph] = await Promise.all([import("./network"), folder.graph()]);
  const weightsManifest = graph.weightsManifest.filter(({ paths }) => !verdictOnly || paths[0]?.startsWith("group1-"));
  return Network.load({ ...graph, weightsManifest }, folder);
}
