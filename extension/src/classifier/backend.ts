/** Chooses TF.js's backend. WebAssembly finds signs several times as fast as plain JavaScript. */

import "@tensorflow/tfjs-backend-cpu";
import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import binary from "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm";
import { registerOp } from "@tensorflow/tfjs-converter";
import { cast, env, oneHot, setBackend } from "@tensorflow/tfjs-core";

// WebAssembly writes integers into a one-hot tensor, even one of floats.
registerOp("OneHot", ({ inputs: [indices, depth] }) =>
  cast(oneHot(indices ?? [], depth?.dataSync()[0] ?? 0), "float32"),
);

let starting: Promise<unknown> | undefined;

/** The plain backend serves where a page's policy forbids WebAssembly, and for loops, in which that loses tensors. */
export function startBackend(hasLoops: boolean): Promise<unknown> {
  const startPlain = () => setBackend("cpu");
  return (starting = hasLoops
    ? Promise.resolve(starting).then(startPlain)
    : (starting ?? startWasm().catch(startPlain)));
}

async function startWasm(): Promise<void> {
  env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  if (typeof binary !== "string") {
    const bytes = binary;
    // TF.js would wait for ever on bytes that the browser refuses.
    await WebAssembly.compile(bytes);
    env().platform.fetch = () => Promise.resolve(new Response(bytes));
    setWasmPaths("", true);
  }
  await setBackend("wasm");
}
