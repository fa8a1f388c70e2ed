/** Refuses a folder whose files are not those that were exported together. Its twin is in snifftest/model_folder.py. */

import { type ModelFolder, type Settings, storedWeights } from "./model-folder";

type Named = ReturnType<typeof storedWeights>[number];

export async function checkDigests(folder: ModelFolder): Promise<void> {
  const settings = await folder.settings();
  // Browsers compute no digests for a page that came over plain http.
  if ("subtle" in crypto) await (settings.format === 1 ? checkVersion : checkFiles)(folder, settings);
}

async function checkFiles(folder: ModelFolder, { digests }: Settings): Promise<void> {
  const check = async (name: string) => {
    if ((await digest(await folder.bytes(name))) === digests?.[name]) return;
    throw folder.damaged(`${name} is not the file that was exported.`);
  };
  const shards = Object.keys(digests ?? {}).filter((name) => /^group\d+-shard/.test(name));
  await Promise.all(["vocabulary.json", "model.json", ...shards].map(check));
}

/** A version of format 1 ends in a digest of the vocabulary, the thresholds and the Keras weights. */
async function checkVersion(folder: ModelFolder, { version }: Settings): Promise<void> {
  const expected = /-([0-9a-f]{8})$/.exec(version)?.[1];
  const weights = expected && inKerasOrder(await floatTensors(folder));
  if (!weights) return;
  // As Python spelled the numbers.
  const settings = new TextDecoder().decode(await folder.bytes("settings.json"));
  const thresholds = /"thresholds"\s*:\s*(\{.*?\})/s.exec(settings)?.[1]?.replace(/\s/g, "") ?? "";
  const parts = [await folder.bytes("vocabulary.json"), thresholds, ...weights];
  if ((await digest(await new Blob(parts).arrayBuffer())).startsWith(expected)) return;
  throw folder.damaged(`its weights, vocabulary or thresholds are not those of ${version}.`);
}

async function floatTensors(folder: ModelFolder): Promise<Named[]> {
  const graph = await folder.graph();
  const stored = storedWeights(graph, await folder.weightFiles(graph));
  return stored.filter(({ spec }) => spec.dtype === "float32" && spec.shape.length);
}

async function digest(content: ArrayBuffer): Promise<string> {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Null where conversion has folded weights together, as it does in batch normalisation. */
function inKerasOrder(tensors: Named[]): BlobPart[] | null {
  const named = (pattern: RegExp) => tensors.filter(({ spec }) => pattern.test(spec.name)).map(({ bytes }) => bytes);
  if (named(/\/batchnorm\//).length) return null;
  const embeddings = named(/(?<!\/embedding_1)\/GatherV2\//); // A shared one is stored once for each use.
  let recurrent = named(/^unknown/);
  // A GRU's bias is stored first.
  if (named(/gru\//).length) recurrent = recurrent.map((bias, i, all) => all[i % 3 === 2 ? i - 2 : i + 1] ?? bias);
  return [...embeddings, ...recurrent, ...named(/(?<!GatherV2)\/ReadVariableOp$/)];
}
