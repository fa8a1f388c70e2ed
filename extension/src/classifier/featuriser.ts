/** One vector of ids for each named input of the network, without a batch axis. Never empty. */
export type Inputs = Record<string, Int32Array>;

export interface Featuriser {
  encode(title: string, text: string): Inputs;
}
