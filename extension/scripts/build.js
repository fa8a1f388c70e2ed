/**
 * Writes the Chrome and Firefox extensions, a zip of each, and the standalone module with its example page.
 * MODEL names an exported model folder to bundle, and OUT a folder to write to in place of dist/.
 * With --watch it writes them again whenever a source changes.
 */

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, watch, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

import * as esbuild from "esbuild";
import { zipSync } from "fflate";

import project from "../package.json" with { type: "json" };
import { ICON_SIZES, MANIFESTS } from "./manifest.js";
import { readModel } from "./model-files.js";
import { trimTfjs } from "./trim-tfjs.js";

/** @typedef {Record<string, Uint8Array>} Files */

const HERE = resolve(import.meta.dirname, "..");
const MODEL = resolve(process.env.MODEL || join(HERE, "../snifftest/model"));
const OUT = resolve(process.env.OUT || join(HERE, "../dist"));

const SOURCES = ["src", "example", "../view", "../snifftest/data"];
/** A folder src/NAME that holds NAME.html is a page, with index.ts, and perhaps NAME.css, beside it. */
const PAGES = readdirSync(join(HERE, "src")).filter((name) => existsSync(join(HERE, `src/${name}/${name}.html`)));

/** What a page imports late, by the name of its own file. A service worker cannot, so it has them all inside. */
const IMPORTED_LATE = { network: "src/classifier/network.ts", lookup: "src/outlets/lookup.ts" };

/** @type {esbuild.Plugin} */
const leaveLateImports = {
  name: "leave late imports",
  setup({ onResolve }) {
    onResolve({ filter: new RegExp(`/(?:${Object.keys(IMPORTED_LATE).join("|")})$`) }, ({ path, kind }) =>
      kind === "dynamic-import" ? { path: `./${basename(path)}.js`, external: true } : undefined,
    );
  },
};

/** Chrome then keeps all of a script's functions compiled, where it would compile each again for every popup. */
const COMPILE_AT_ONCE = { js: "//# allFunctionsCalledOnLoad" };

const MODULE_PACKAGE = {
  name: "snifftest",
  version: project.version,
  type: "module",
  exports: { ".": "./snifftest.js", "./*": "./*" },
};

/** @param {string} path */
const read = (path) => readFileSync(join(HERE, path));
/** @param {object} value */
const asJson = (value) => Buffer.from(`${JSON.stringify(value, null, 2)}\n`);

/**
 * @param {esbuild.BuildOptions} options
 * @returns {Promise<Files>}
 */
async function bundle(options) {
  const { outputFiles = [] } = await esbuild.build({
    absWorkingDir: HERE,
    outdir: "unused",
    write: false,
    bundle: true,
    minify: true,
    legalComments: "none",
    loader: { ".wasm": "file" },
    assetNames: "[name]",
    target: ["chrome127", "firefox140"],
    ...options,
  });
  return Object.fromEntries(outputFiles.map(({ path, contents }) => [basename(path), contents]));
}

/**
 * @param {string} name
 * @param {Files} files
 */
function writeFolder(name, files) {
  rmSync(join(OUT, name), { recursive: true, force: true });
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(OUT, name, path)), { recursive: true });
    writeFileSync(join(OUT, name, path), contents);
  }
}

/**
 * The same files always give the same bytes: the order and the dates are fixed.
 * @param {Files} files
 */
function zip(files) {
  const sorted = Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1));
  return zipSync(Object.fromEntries(sorted), { level: 9, mtime: new Date(2020, 0, 1) });
}

async function build() {
  const model = readModel(MODEL);
  const common = {
    ...Object.fromEntries(Object.entries(model.files).map(([name, contents]) => [`model/${name}`, contents])),
    "LICENSE.txt": read("../LICENSE"),
    "NOTICES.txt": read("NOTICES.txt"),
  };
  const [define, trimmed] = [{ FEATURISER: JSON.stringify(model.featuriser) }, trimTfjs(model.operations)];
  const extension = {
    ...common,
    ...Object.fromEntries(ICON_SIZES.map((size) => [`icons/${size}.png`, read(`icons/${size}.png`)])),
    "read-now.js": read("src/page/read-now.js"),
    ...Object.fromEntries(PAGES.map((name) => [`${name}.html`, read(`src/${name}/${name}.html`)])),
    ...(await bundle({
      entryPoints: {
        background: "src/background/index.ts",
        page: "src/page/index.ts",
        automatic: "src/page/automatic.ts",
        links: "src/links/index.ts",
        highlight: "src/page/highlight.css",
      },
      define,
      plugins: [trimmed],
    })),
    ...(await bundle({
      entryPoints: PAGES.flatMap((out) =>
        ["index.ts", `${out}.css`].map((file) => ({ out, in: `src/${out}/${file}` })),
      ).filter((entry) => existsSync(join(HERE, entry.in))),
      define,
      plugins: [leaveLateImports],
      banner: COMPILE_AT_ONCE,
    })),
    ...(await bundle({ entryPoints: IMPORTED_LATE, format: "esm", banner: COMPILE_AT_ONCE, plugins: [trimmed] })),
  };
  const standalone = await bundle({
    entryPoints: { snifftest: "src/classifier/index.ts" },
    format: "esm",
    loader: { ".wasm": "binary" },
    // Node prints the whole line that an uncaught error came from.
    lineLimit: 500,
    // TF.js keeps its state in these globals, where a page's own TF.js would share it.
    mangleProps: /^_tf(?:engine|Globals)$/,
    // TF.js then takes its browser path everywhere; its Node path needs `require`, which a module lacks.
    define: { FEATURISER: '"all"', process: "undefined", WorkerGlobalScope: "Object" },
  });
  // The extension trusts its own package, so a damaged model must stop here.
  const code = Buffer.from(standalone["snifftest.js"] ?? []).toString("base64");
  const { loadClassifier } = await import(`data:text/javascript;base64,${code}`);
  await loadClassifier(MODEL);

  for (const [browser, manifest] of Object.entries(MANIFESTS)) {
    const files = { ...extension, "manifest.json": asJson(manifest) };
    const zipped = zip(files);
    writeFolder(browser, files);
    writeFileSync(join(OUT, `snifftest-${browser}.zip`), zipped);
    console.log(`${join(OUT, browser)} and snifftest-${browser}.zip (${(zipped.length / 1e6).toFixed(2)} MB)`);
  }
  writeFolder("module", {
    ...common,
    ...standalone,
    "index.html": read("example/index.html"),
    "example.js": read("example/example.js"),
    "snifftest.d.ts": Buffer.from(
      `${String(read("src/classifier/types.ts")).replace("@view/", "./")}
export type * from "./result.js";
export const CATALOGUE: CatalogueEntry[];
export const readList: ReadList;
export const loadClassifier: LoadClassifier;\n`,
    ),
    "result.d.ts": read("../view/snifftest_view/result.d.ts"),
    "package.json": asJson(MODULE_PACKAGE),
  });
  console.log(`${join(OUT, "module")}\nEach holds model ${model.version}.`);
}

function buildOrReport() {
  return build().catch((/** @type {Error} */ error) => {
    console.error(`error: ${error.message}`);
    process.exitCode = 1;
  });
}

function watchSources() {
  /** @type {NodeJS.Timeout | undefined} */
  let pause;
  // Folder by folder: on Linux, a recursive watch loses a file that an editor saves by replacing it.
  const entries = SOURCES.flatMap((source) =>
    readdirSync(join(HERE, source), { recursive: true, withFileTypes: true }),
  );
  for (const folder of new Set(entries.map(({ parentPath }) => parentPath))) {
    watch(folder, () => {
      clearTimeout(pause);
      pause = setTimeout(buildOrReport, 100);
    });
  }
}

if (process.argv.includes("--watch")) watchSources();
await buildOrReport();
