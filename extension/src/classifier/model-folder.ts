/** The files of a model folder. Its twin is snifftest/model_folder.py. */

import type { GateSettings } from "./gate";
import type { Thresholds } from "./types";

const FORMAT = 1;

export interface Settings {
  format: number;
  version: string;
  fields: string[];
  thresholds: Thresholds;
  gate: GateSettings;
}

/** Reached through `globalThis`, so that no bundler looks for Node's modules. */
const { location, process: node } = globalThis as { location?: Location; process?: Partial<NodeJS.Process> };

export class ModelFolder {
  readonly url: URL;

  constructor(address: string | URL) {
    const isPath = !location && typeof address === "string" && !/^\w\w+:/.test(address);
    const asFile = isPath && node?.getBuiltinModule?.("node:url").pathToFileURL(address);
    this.url = new URL(asFile || address, location?.href);
    if (!this.url.pathname.endsWith("/")) this.url.pathname += "/";
  }

  async settings(): Promise<Settings> {
    const settings = (await this.json("settings.json")) as Settings;
    if (settings.format === FORMAT) return settings;
    throw new Error(`${this.url.href} has model format ${settings.format}, and this release reads format ${FORMAT}.`);
  }

  json(name: string): Promise<unknown> {
    return this.#read(name, (response) => response.json());
  }

  bytes(name: string): Promise<ArrayBuffer> {
    return this.#read(name, (response) => response.arrayBuffer());
  }

  /** A missing file may also arrive as a single-page site's index.html, which then fails to parse. */
  async #read<Content>(name: string, parse: (response: Response) => Promise<Content>): Promise<Content> {
    const url = new URL(name, this.url);
    const disk = url.protocol === "file:" && node?.getBuiltinModule?.("node:fs/promises");
    try {
      const response = disk ? new Response(await disk.readFile(url)) : await fetch(url);
      if (!response.ok) throw new Error(`status ${response.status}`);
      return await parse(response);
    } catch (cause) {
      const message = `${this.url.href} is not a model folder: ${name} did not load (${(cause as Error).message}).`;
      throw new Error(message, { cause });
    }
  }
}
