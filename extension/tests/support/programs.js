/** Finds and starts the programs that the tests drive. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { ROOT } from "./build.js";

const FOLDERS = [join(ROOT, ".venv/bin"), ...process.env.PATH.split(delimiter)];

/** The program that the environment variable names, or else the first of `names` in .venv or on PATH. */
export function findProgram(variable, ...names) {
  return process.env[variable] || names.flatMap((name) => FOLDERS.map((folder) => join(folder, name))).find(existsSync);
}

/** Starts the real `snifftest serve`, allowed to fetch from loopback. */
export async function startServer(...options) {
  const program = findProgram("SNIFFTEST", "snifftest");
  if (!program) throw new Error("These tests need the snifftest command. `make test` installs it.");
  const child = spawn(program, ["serve", "--port", "0", "--allow-host", "127.0.0.1", ...options]);
  let printed = "";
  const address = await new Promise((resolve, reject) => {
    child.stderr.on("data", (data) => (printed += data));
    child.stdout.on("data", (data) => {
      const [found] = /http:\/\/127\.0\.0\.1:\d+\//.exec(data) ?? [];
      if (found) resolve(found);
    });
    child.on("exit", () => reject(new Error(`snifftest serve stopped:\n${printed}`)));
  });
  return { address, stop: () => (child.kill(), once(child, "exit")) };
}
