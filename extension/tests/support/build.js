/** Builds the extension for the tests, apart from dist/, which may hold the user's own model. */

import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const BUILT = join(ROOT, "build/extension-tests/dist");

export function build(env = {}) {
  const options = { env: { ...process.env, OUT: BUILT, ...env }, stdio: "pipe" };
  execFileSync(process.execPath, [join(ROOT, "extension/scripts/build.js")], options);
}
