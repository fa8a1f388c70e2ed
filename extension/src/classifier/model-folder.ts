/** The files of a model folder. Its twin is snifftest/model_folder.py. */

import type { GateSettings } from "./gate";
import type { Thresholds } from "./verdict";

const FORMAT = 1;

export interface Settings {
  format: number;
  version: string;
  fields: string[];
  thresholds: Thresholds;
  gate: GateSettings;
}

export function folderAt(folderUrl: string | URL): URL {
  const folder = new URL(folderUrl, (globalThis as { location?: Location }).location?.href);
  if (!folder.pathname.endsWith("/")) folder.pathname += "/";
  return folder;
}

export async function fetchFile(folder: URL, name: string): Promise<Response> {
  const response = await fetch(new URL(name, folder));
  if (!response.ok) {
    throw new Error(`${folder.href} is not a model folder: ${name} answered ${String(response.status)}.`);
  }
  return response;
}

export async function readSettings(folder: URL): Promise<Settings> {
  const settings = (await (await fetchFile(folder, "settings.json")).json()) as Settings;
  if (settings.format !== FORMAT) {
    throw new Error(
      `${folder.href} has model format ${String(settings.format)}, and this release reads format ${String(FORMAT)}.`,
    );
  }
  return settings;
}
