/** The reading of the writing: a model folder at work. Its twin is snifftest/writing.py. */

import type { Reason, Writing } from "@view/result.js";
import "./backend";
import { loadFeaturiser } from "./featuriser";
import { Gate } from "./gate";
import { ModelFolder } from "./model-folder";
import { Network } from "./network";
import type { Thresholds } from "./types";
import { decide } from "./verdict";

export interface Model {
  version: string;
  thresholds: Thresholds;
  judge: (title: string, text: string) => Promise<Writing>;
}

export async function loadModel(address: string | URL): Promise<Model> {
  const folder = new ModelFolder(address);
  const loading = [folder.settings(), loadFeaturiser(folder), Network.load(folder)] as const;
  // They load together, but a wrong folder or format is the error worth reporting.
  await Promise.allSettled(loading);
  const [settings, featuriser, network] = await Promise.all(loading);
  const { version, thresholds } = settings;
  const gate = new Gate(settings.gate, settings.fields);

  async function judge(title: string, text: string): Promise<Writing> {
    const reason = gate.reasonForSilence(title, text);
    if (reason) return unscored(reason);
    const { inputs, isWhole, explain } = featuriser.read(title, text);
    const outputs = await network.run(inputs);
    const [reliable = NaN, unreliable = NaN, satire = NaN] = outputs.probabilities ?? [];
    const probabilities = { reliable, unreliable, satire };
    const { evidence = [], signs = [] } = explain?.(outputs) ?? {};
    const verdict = decide(probabilities, thresholds);
    return { verdict, reason, probabilities, evidence, model: version, signs, caveats: isWhole ? [] : ["too_long"] };
  }

  function unscored(reason: Reason): Writing {
    return { verdict: "unscored", reason, probabilities: null, evidence: [], model: version, signs: [], caveats: [] };
  }

  return { version, thresholds, judge };
}
