/** Leaves out of TF.js what a model does not use, in the way that its own custom bundles do. */

import { join } from "node:path";

import KERNEL_OPS from "@tensorflow/tfjs-converter/metadata/kernel2op.json" with { type: "json" };

/**
 * @param {string[]} operations Those in the model's graph.
 * @returns {import("esbuild").Plugin}
 */
export function trimTfjs(operations) {
  const used = Object.entries(KERNEL_OPS).flatMap(([name, ops]) => (operations.includes(name) ? ops : []));
  // The converter itself calls `scalar`.
  const names = new Set(["scalar", ...used.map((op) => op.replace(/\..*/, ""))]);
  const contents = {
    "tfjs-core/dist/index.js": 'import "./base_side_effects"; export * from "./base";',
    "tfjs-core/dist/ops/ops_for_converter.js": `export { ${[...names].join()} } from "./ops";`,
    // An extension's own policy allows WebAssembly, so only a loop needs the plain backend.
    ...(!operations.some((name) => name.endsWith("While")) && { "tfjs-backend-cpu/dist/index.js": "export {};" }),
    "tfjs-backend-wasm/wasm-out/tfjs-backend-wasm-threaded-simd.js": "module.exports = {};",
  };
  return {
    name: "trim TF.js",
    setup({ onLoad }) {
      onLoad({ filter: /@tensorflow/ }, ({ path }) => {
        const [, found] = Object.entries(contents).find(([file]) => path.endsWith(join(file))) ?? [];
        return found ? { contents: found } : undefined;
      });
    },
  };
}
