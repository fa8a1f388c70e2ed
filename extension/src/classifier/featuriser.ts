import type { Evidence } from "./result";

/** One vector of ids for each named input of the network, without a batch axis. Never empty. */
export type Inputs = Record<string, Int32Array>;

export interface Encoded {
  inputs: Inputs;
  /** Given only by featurisers whose network outputs a contribution for each feature. */
  explain?: (contributions: Float32Array) => Evidence[];
}

export interface Featuriser {
  read(title: string, text: string): Encoded;
}
