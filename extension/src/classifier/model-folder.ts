/** The files of a model folder. Its twin is snifftest/model_folder.py. */

import type { io } from "@tensorflow/tfjs-core";

import type { GateSettings } from "./gate";
import type { Thresholds } from "./types";

const FORMAT = 2;
const BYTES: Partial<Record<string, number>> = { bool: 1, uint8: 1, uint16: 2, float16: 2 };

export interface Settings {
  format: number;
  version: string;
  fields: string[];
  thresholds: Thresholds;
  gate: GateSettings;
  /** The SHA-256 of every other file that `export` wrote. Format 1 has none. */
  digests?: Record<string, string>;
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

  async settings(): Promise<Settings> {
    const settings = (await this.json("settings.json")) as Partial<Settings> | null;
    const format = settings?.format ?? 0;
    if (format > FORMAT) {
      throw new Error(`${this.url.href} has model format ${format}, and this release reads formats up to ${FORMAT}.`);
    }
    if (!isComplete(settings)) throw this.damaged("settings.json does not hold a model's settings.");
    return settings;
  }

  graph(): Promise<io.ModelJSON> {
    return this.json("model.json") as Promise<io.ModelJSON>;
  }

  /** The content of each of a graph's groups of weights. */
  weightFiles({ weightsManifest }: io.ModelJSON): Promise<ArrayBuffer[]> {
    return Promise.all(weightsManifest.map(({ paths: [path = ""] }) => this.bytes(path)));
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

  #notLoaded(name: string, cause: unknown): Error {
    const message = `${this.url.href} is not a model folder: ${name} did not load (${(cause as Error).message}).`;
    return new Error(message, { cause });
  }

  damaged(fault: string, cause?: unknown): Error {
    return new Error(`The model in ${this.url.href} is damaged or incomplete: ${fault}`, { cause });
  }
}

/** Each of a graph's weights, with its part of the files. Throws if one of those is cut short. */
export function storedWeights({ weightsManifest }: io.ModelJSON, files: ArrayBuffer[]) {
  return files.flatMap((file, group) => {
    let end = 0;
    return (weightsManifest[group]?.weights ?? []).map((spec) => {
      const size = spec.shape.reduce(
        (size, length) => size * length,
        BYTES[spec.quantization?.dtype ?? spec.dtype] ?? 4,
      );
      return { spec, bytes: new Uint8Array(file, (end += size) - size, size) };
    });
  });
}

function isComplete(settings: Partial<Settings> | null): settings is Settings {
  const { format, version, fields, thresholds, gate } = settings ?? {};
  const numbers = [format, thresholds?.reliable, thresholds?.flagged, gate?.min_words, gate?.sample_words];
  numbers.push(gate?.min_english_share, gate?.min_words_for_language);
  return (
    typeof version === "string" && numbers.every(Number.isFinite) && [fields, gate?.english_words].every(Array.isArray)
  );
}
