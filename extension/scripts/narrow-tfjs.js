/**
 * An esbuild plugin that leaves out the parts of TF.js that one graph cannot reach, so that a cold check starts
 * sooner. It follows the method of TF.js's own custom bundles.
 */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import * as esbuild from "esbuild";

const { resolve } = createRequire(import.meta.url);

/** @type {Record<string, string[]>} The functions that run each kind of graph node. */
const FUNCTIONS = JSON.parse(readFileSync(resolve("@tensorflow/tfjs-converter/metadata/kernel2op.json"), "utf8"));

/** @param {{modelTopology: {node: {op: string}[]}}} graph */
export async function narrowTo(graph) {
  const functions = new Set(
    graph.modelTopology.node.flatMap(({ op }) => FUNCTIONS[op] ?? []).map((name) => name.split(".")[0]),
  );
  const operations = `export { ${[...functions].join(", ")} } from "@tensorflow/tfjs-core/dist/ops/ops";`;
  const kernels = await kernelsRunBy(`${operations} export { clone } from "@tensorflow/tfjs-core/dist/ops/clone";`);
  const backend = `import { registerKernel } from "@tensorflow/tfjs-core";
    import "./base";
    ${kernels.map((name) => `import * as ${name} from "./kernels/${name}";`).join("\n")}
    for (const each of [${kernels.join(", ")}].flatMap(Object.values)) if (each.kernelName) registerKernel(each);`;

  /** @type {[RegExp, string][]} */
  const replacements = [
    [/tfjs-core.dist.ops.ops_for_converter\.js$/, operations],
    // The full entry point also registers the optimisers, which only training uses.
    [/tfjs-core.dist.index\.js$/, 'import "./base_side_effects"; export * from "./base";'],
    [/tfjs-backend-cpu.dist.index\.js$/, backend],
  ];
  /** @type {esbuild.Plugin} */
  const plugin = {
    name: "narrow-tfjs",
    setup(build) {
      for (const [filter, contents] of replacements) build.onLoad({ filter }, () => ({ contents }));
    },
  };
  return plugin;
}

/**
 * Every kernel that the code could run, whatever its input: those that are still named after tree shaking.
 * @param {string} contents
 */
async function kernelsRunBy(contents) {
  const stdin = { contents, resolveDir: import.meta.dirname };
  const { outputFiles } = await esbuild.build({ stdin, bundle: true, write: false, format: "esm" });
  return [
    ...new Set(Array.from(outputFiles[0]?.text.matchAll(/\.runKernel\(\s*([A-Z_]\w+)/g) ?? [], (match) => match[1])),
  ];
}
