import type { Evidence } from "./result";

/** One vector of ids for each named input of the network, without a batch axis. Never empty. */
export type Inputs = Record<string, Int32Array>;

export interface Featuriser {
  encode(title: string, text: string): Inputs;
  /** Given only by featurisers whose network outputs a contribution for each feature. */
  explain?(title: string, text: string, contributions: Float32Array): Evidence[];
}
