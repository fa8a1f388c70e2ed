/** Reads the part of a model folder that a browser needs. */

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** @param {string} folder */
export function readModel(folder) {
  if (!existsSync(folder)) throw new Error(`There is no folder ${folder}.`);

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
  if (existsSync(join(folder, "NOTICE.txt"))) files["NOTICE.txt"] = read("NOTICE.txt");
  const { version } = JSON.parse(String(files["settings.json"]));
  const operations = Array.from(String(files["model.json"]).matchAll(/"op": ?"(\w+)"/g), ([, name = ""]) => name);
  return { files, version, operations, featuriser: JSON.parse(String(files["vocabulary.json"])).kind };
}
