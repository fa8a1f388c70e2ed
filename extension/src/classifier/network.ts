/** Runs an exported network in TF.js. */

import { type GraphModel, loadGraphModelSync } from "@tensorflow/tfjs-converter";
import { dispose, type io, type Tensor, tensor2d } from "@tensorflow/tfjs-core";

import { startBackend } from "./backend";
import type { Inputs, Outputs } from "./featuriser";
import type { ModelFolder } from "./model-folder";
import { artifactsOf } from "./weights";

/** What TF.js holds for a network is beyond the garbage collector's reach. */
const unused = new FinalizationRegistry((model: GraphModel<io.IOHandlerSync>) => {
  model.dispose();
});

export class Network {
  readonly #model: GraphModel<io.IOHandlerSync>;
  readonly outputNames: string[];
  readonly #hasLoops: boolean;

  private constructor(artifacts: io.ModelArtifacts, hasLoops: boolean) {
    this.#model = loadGraphModelSync(artifacts);
    unused.register(this, this.#model);
    this.outputNames = Object.keys((artifacts.signature as { outputs: object }).outputs);
    this.#hasLoops = hasLoops;
  }

  static async load(graph: io.ModelJSON, folder: ModelFolder): Promise<Network> {
    const hasLoops = Boolean((graph.modelTopology as { library?: { function?: unknown } }).library?.function);
    const [files] = await Promise.all([folder.weightFiles(graph), startBackend(hasLoops)]);
    try {
      return new Network(artifactsOf(graph, files), hasLoops);
    } catch (cause) {
      throw folder.damaged("its weights are cut short.", cause);
    }
  }

  /** Only the inputs and weights that lead to the named outputs are needed. */
  async run(inputs: Inputs, outputNames = this.outputNames): Promise<Outputs> {
    const tensors = Object.fromEntries(
      Object.entries(inputs).map(([name, ids]) => [name, tensor2d(ids, [1, ids.length], "int32")]),
    );
    // Only the asynchronous executor runs a recurrent layer's loop, and it warns about any other graph.
    const executed = this.#hasLoops
      ? await this.#model.executeAsync(tensors, outputNames)
      : this.#model.execute(tensors, outputNames);
    const results: Tensor[] = [executed].flat();
    const outputs = Object.fromEntries(outputNames.map((name, i) => [name, results[i]?.dataSync<"float32">()]));
    dispose([tensors, results]);
    return outputs;
  }
}
