/** The files of a model folder, and the checks made on opening one. Its twin is snifftest/model_folder.py. */

import type { GateSettings } from "./gate";
import type { Thresholds } from "./types";

const FORMAT = 2;

export interface Settings {
  format: number;
  version: string;
  fields: string[];
  thresholds: Thresholds;
  gate: GateSettings;
  /** The SHA-256 of every other file that `export` wrote. Format 1 has none. */
  digests?: Record<string, string>;
}

interface WeightGroup {
  paths: string[];
  weights: { name: string; shape: number[]; dtype: string }[];
}

/** Reached through `globalThis`, so that no bundler looks for Node's modules. */
const { location, process: node } = globalThis as { location?: Location; process?: Partial<NodeJS.Process> };

export class ModelFolder {
  readonly url: URL;
  readonly #files = new Map<string, Promise<ArrayBuffer>>();

  constructor(address: string | URL) {
    const isPath = !location && typeof address === "string" && !/^\w\w+:/.test(address);
    const asFile = isPath && node?.getBuiltinModule?.("node:url").pathToFileURL(address);
    this.url = new URL(asFile || address, location?.href);
    if (!this.url.pathname.endsWith("/")) this.url.pathname += "/";
  }

  /** Refuses a folder whose files are not those that were exported together. */
  async settings(): Promise<Settings> {
    const settings = (await this.json("settings.json")) as Partial<Settings> | null;
    const format = settings?.format ?? 0;
    if (format > FORMAT) {
      throw new Error(`${this.url.href} has model format ${format}, and this release reads formats up to ${FORMAT}.`);
    }
    if (!isComplete(settings)) throw this.#damaged("settings.json does not hold a model's settings.");
    // Browsers compute no digests for a page that came over plain http.
    if ("subtle" in crypto) await (format === 1 ? this.#checkVersion(settings) : this.#checkDigests(settings));
    return settings;
  }

  /** A missing file may also arrive as a single-page site's index.html, which then fails to parse. */
  async json(name: string): Promise<unknown> {
    const text = new TextDecoder().decode(await this.bytes(name));
    try {
      return JSON.parse(text);
    } catch (cause) {
      throw this.#notLoaded(name, cause);
    }
  }

  /** Each file is fetched once, so the bytes that are checked are those that are used. */
  bytes(name: string): Promise<ArrayBuffer> {
    const file = this.#files.get(name) ?? this.#fetch(name);
    this.#files.set(name, file);
    return file;
  }

  async #fetch(name: string): Promise<ArrayBuffer> {
    const url = new URL(name, this.url);
    const disk = url.protocol === "file:" && node?.getBuiltinModule?.("node:fs/promises");
    try {
      const response = disk ? new Response(await disk.readFile(url)) : await fetch(url);
      if (!response.ok) throw new Error(`status ${response.status}`);
      return await response.arrayBuffer();
    } catch (cause) {
      throw this.#notLoaded(name, cause);
    }
  }

  async #checkDigests({ digests }: Settings): Promise<void> {
    const check = async (name: string) => {
      if ((await digest(await this.bytes(name))) === digests?.[name]) return;
      throw this.#damaged(`${name} is not the file that was exported.`);
    };
    const shards = Object.keys(digests ?? {}).filter((name) => /^group\d+-shard/.test(name));
    await Promise.all(["vocabulary.json", "model.json", ...shards].map(check));
  }

  /** A version of format 1 ends in a digest of the vocabulary, the thresholds and the Keras weights. */
  async #checkVersion({ version }: Settings): Promise<void> {
    const expected = /-([0-9a-f]{8})$/.exec(version)?.[1];
    const weights = expected && inKerasOrder(await this.#floatTensors());
    if (!weights) return;
    // As Python spelled the numbers.
    const thresholds = /"thresholds"\s*:\s*(\{.*?\})/s.exec(
      new TextDecoder().decode(await this.bytes("settings.json")),
    );
    const parts = [await this.bytes("vocabulary.json"), thresholds?.[1]?.replace(/\s/g, "") ?? "", ...weights];
    if ((await digest(await new Blob(parts).arrayBuffer())).startsWith(expected)) return;
    throw this.#damaged(`its weights, vocabulary or thresholds are not those of ${version}.`);
  }

  async #floatTensors(): Promise<[string, Blob][]> {
    const tensors: [string, Blob][] = [];
    for (const group of ((await this.json("model.json")) as { weightsManifest: WeightGroup[] }).weightsManifest) {
      const content = new Blob(await Promise.all(group.paths.map((path) => this.bytes(path))));
      let start = 0;
      for (const { name, shape, dtype } of group.weights) {
        const end = start + shape.reduce((size, length) => size * length, dtype === "bool" ? 1 : 4);
        if (dtype === "float32" && shape.length) tensors.push([name, content.slice(start, end)]);
        start = end;
      }
    }
    return tensors;
  }

  #notLoaded(name: string, cause: unknown): Error {
    const message = `${this.url.href} is not a model folder: ${name} did not load (${(cause as Error).message}).`;
    return new Error(message, { cause });
  }

  #damaged(fault: string): Error {
    return new Error(`The model in ${this.url.href} is damaged or incomplete: ${fault}`);
  }
}

function isComplete(settings: Partial<Settings> | null): settings is Settings {
  const { format, version, fields, thresholds, gate } = settings ?? {};
  const numbers = [format, thresholds?.reliable, thresholds?.flagged, gate?.min_words, gate?.sample_words];
  numbers.push(gate?.min_english_share, gate?.min_words_for_language);
  return (
    typeof version === "string" && numbers.every(Number.isFinite) && [fields, gate?.english_words].every(Array.isArray)
  );
}

async function digest(content: ArrayBuffer): Promise<string> {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Null where conversion has folded weights together, as it does in batch normalisation. */
function inKerasOrder(tensors: [string, Blob][]): Blob[] | null {
  const named = (pattern: RegExp) => tensors.filter(([name]) => pattern.test(name)).map(([, content]) => content);
  if (named(/\/batchnorm\//).length) return null;
  const embeddings = named(/(?<!\/embedding_1)\/GatherV2\//); // A shared one is stored once for each use.
  let recurrent = named(/^unknown/);
  // A GRU's bias is stored first.
  if (named(/gru\//).length) recurrent = recurrent.map((bias, i, all) => all[i % 3 === 2 ? i - 2 : i + 1] ?? bias);
  return [...embeddings, ...recurrent, ...named(/(?<!GatherV2)\/ReadVariableOp$/)];
}
