/** Runs an exported network in TF.js. */

import { type GraphModel, loadGraphModelSync } from "@tensorflow/tfjs-converter";
import { dispose, io, type Tensor, tensor2d } from "@tensorflow/tfjs-core";

import type { Inputs, Outputs } from "./featuriser";
import type { ModelFolder } from "./model-folder";

export class Network {
  readonly #model: GraphModel<io.IOHandlerSync>;
  readonly #outputNames: string[];
  readonly #hasLoops: boolean;

  private constructor(artifacts: io.ModelArtifacts) {
    this.#model = loadGraphModelSync(artifacts);
    this.#outputNames = Object.keys((artifacts.signature as { outputs: object }).outputs);
    this.#hasLoops = Boolean((artifacts.modelTopology as { library?: { function?: unknown } }).library?.function);
  }

  static async load(folder: ModelFolder): Promise<Network> {
    const description = (await folder.json("model.json")) as io.ModelJSON;
    const artifacts = await io.getModelArtifactsForJSON(description, async (manifest) => [
      io.getWeightSpecs(manifest),
      await Promise.all(manifest.flatMap((group) => group.paths).map((path) => folder.bytes(path))),
    ]);
    try {
      return new Network(artifacts);
    } catch (cause) {
      throw new Error(`The weights in ${folder.url.href} are damaged or cut short.`, { cause });
    }
  }

  async run(inputs: Inputs): Promise<Outputs> {
    const tensors = Object.fromEntries(
      Object.entries(inputs).map(([name, ids]) => [name, tensor2d(ids, [1, ids.length], "int32")]),
    );
    // Only the asynchronous executor runs a recurrent layer's loop, and it warns about any other graph.
    const executed = this.#hasLoops
      ? await this.#model.executeAsync(tensors, this.#outputNames)
      : this.#model.execute(tensors, this.#outputNames);
    const results: Tensor[] = [executed].flat();
    const outputs = Object.fromEntries(this.#outputNames.map((name, i) => [name, results[i]?.dataSync<"float32">()]));
    dispose([tensors, results]);
    return outputs;
  }
}
