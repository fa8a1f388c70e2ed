/** Reads the part of a model folder that a browser needs. */

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** @param {string} folder */
export function readModel(folder) {
  /** @param {string} name */
  function read(name) {
    if (existsSync(join(folder, name))) return readFileSync(join(folder, name));
    throw new Error(`${folder} is not a model folder: it has no ${name}. \`snifftest export\` writes one.`);
  }

  const files = Object.fromEntries(
    ["settings.json", "vocabulary.json", "model.json"].map((name) => [name, read(name)]),
  );
  const graph = JSON.parse(String(files["model.json"]));
  for (const group of graph.weightsManifest) for (const name of group.paths) files[name] = read(name);
  return { files, graph, featuriser: JSON.parse(String(files["vocabulary.json"])).kind };
}
