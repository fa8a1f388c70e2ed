/** Featurisers turn an article into a network's inputs. Their twins are in snifftest/features. */

import type { ModelFolder } from "./model-folder";
import type { Writing } from "@view/result.js";
import { loadSequenceFeaturiser } from "./sequence";
import { loadStyleFeaturiser } from "./style";

/** Set by the build, so that an extension carries only the featuriser of the model that it bundles. */
declare const FEATURISER: "style" | "sequence" | "all";

/** One vector of ids for each named input of the network, without a batch axis. Never empty. */
export type Inputs = Record<string, Int32Array>;

export type Outputs = Partial<Record<string, Float32Array>>;

export interface Encoded {
  inputs: Inputs;
  /** False when the text is longer than the model reads. */
  isWhole: boolean;
  /** Given only by featurisers whose network outputs a contribution for each feature. */
  explain?: (outputs: Outputs) => Pick<Writing, "evidence" | "signs">;
}

export interface Featuriser {
  /** Without `evidence`, it gives only the inputs that a verdict needs, and explains nothing. */
  read(title: string, text: string, evidence?: boolean): Encoded;
}

export async function loadFeaturiser(folder: ModelFolder): Promise<Featuriser> {
  const vocabulary = (await folder.json("vocabulary.json")) as { kind: string };
  if (FEATURISER !== "sequence" && vocabulary.kind === "style") return loadStyleFeaturiser(vocabulary);
  if (FEATURISER !== "style" && vocabulary.kind === "sequence") return loadSequenceFeaturiser(vocabulary);
  throw new Error(`This build has no featuriser named "${vocabulary.kind}".`);
}
