/**
 * Readies a graph's weights for TF.js, which would decode every one on loading. An article needs few rows of the
 * large tables, so those stay as they are stored, and each lookup in one becomes an operation that decodes its rows.
 */

import { deregisterOp, registerOp } from "@tensorflow/tfjs-converter";
import { io, type Tensor, tensor, util } from "@tensorflow/tfjs-core";

import { storedWeights } from "./model-folder";

interface GraphNode {
  op: string;
  input?: string[];
}

let tables = 0;
const unused = new FinalizationRegistry(deregisterOp);

/** `files` has the content of each group in the graph's `weightsManifest`. It rewrites the graph's lookups. */
export function artifactsOf(graph: io.ModelJSON, files: ArrayBuffer[]): io.ModelArtifacts {
  const nodes = (graph.modelTopology as { node: GraphNode[] }).node;
  const decoded = [];
  for (const { spec, bytes } of storedWeights(graph, files)) {
    const [user, ...others] = spec.quantization?.scale ? nodes.filter(({ input }) => input?.includes(spec.name)) : [];
    if (user?.op === "GatherV2" && !others.length) {
      user.op = registerTable(spec, bytes);
      unused.register(user, user.op);
      user.input = user.input?.slice(1, 2);
    } else decoded.push({ spec, data: bytes.slice().buffer });
  }
  const specs = decoded.map(({ spec }) => spec);
  return io.getModelArtifactsForJSONSync(graph, specs, io.CompositeArrayBuffer.join(decoded.map(({ data }) => data)));
}

function registerTable(spec: io.WeightsManifestEntry, bytes: Uint8Array): string {
  const name = `Table${++tables}`;
  registerOp(name, ({ inputs }) => inputs.map((rows) => lookUp(spec, bytes, rows)));
  return name;
}

function lookUp({ shape, quantization }: io.WeightsManifestEntry, bytes: Uint8Array, rows: Tensor): Tensor {
  const { dtype, scale = 1, min = 0 } = quantization ?? {};
  const stored = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [ids, width, isNarrow] = [rows.dataSync(), util.sizeFromShape(shape.slice(1)), dtype === "uint8"];
  const values = new Float32Array(ids.length * width);
  let place = 0;
  for (const id of ids) {
    for (let at = id * width; at < (id + 1) * width; at++) {
      values[place++] = (isNarrow ? stored.getUint8(at) : stored.getUint16(2 * at, true)) * scale + min;
    }
  }
  return tensor(values, [...rows.shape, ...shape.slice(1)]);
}
