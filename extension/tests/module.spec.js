import { execFile } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

import { BUILT, ROOT } from "./support/build.js";
import { expect, test } from "./support/fixtures.js";
import { ARTICLES } from "./support/pages.js";

const FOLDER = join(BUILT, "module");

test.beforeAll(({ site }) => site.serveFolder(FOLDER, "/module"));

test("the example page loads a model folder and classifies, and names a folder that is not one", async ({
  page,
  site,
}) => {
  await page.goto(`${site.origin}/module/index.html`);
  await page.getByLabel("Headline").fill(ARTICLES.unreliable.title);
  await page.getByLabel("Text").fill(ARTICLES.unreliable.text);
  await page.getByRole("button").click();
  await expect(page.getByRole("status")).toContainText('"verdict": "unreliable"');

  await page.getByLabel("Address").fill("https://spiegel.example/story");
  await page.getByRole("button").click();
  await expect(page.getByRole("status")).toContainText('"imitates": "spiegel.de"');

  await page.getByLabel("Model folder").fill("nowhere");
  await page.getByRole("button").click();
  await expect(page.getByRole("status")).toContainText("nowhere/ is not a model folder");
});

test("the module runs in Node", async ({ site }) => {
  const script = `import { loadClassifier } from "./snifftest.js";
    const classifier = await loadClassifier("${site.origin}/module/model");
    console.log((await classifier.classify(${JSON.stringify(ARTICLES.reliable)})).verdict);`;
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], {
    cwd: FOLDER,
  });
  expect(stdout).toBe("reliable\n");
});

test("it gives the same results where WebAssembly is forbidden, and a verdict alone when asked", async ({
  page,
  site,
}) => {
  const resultsUnder = async (policy) => {
    const headers = { "Content-Type": "text/html", "Content-Security-Policy": policy };
    site.serve(
      `import { loadClassifier } from "/module/snifftest.js";
      const compile = WebAssembly.instantiate;
      let usesWasm = false;
      WebAssembly.instantiate = (...parts) => ((usesWasm = true), compile(...parts));
      const article = ${JSON.stringify(ARTICLES.unreliable)};
      globalThis.results = loadClassifier("/module/model").then(async ({ classify }) =>
        [await classify(article), await classify(article, { evidence: false }), usesWasm]);`,
      "/strict.js",
    );
    const html = '<script type="module" src="/strict.js"></script>';
    await page.goto(site.serve((request, response) => response.writeHead(200, headers).end(html)));
    return page.evaluate(() => globalThis.results);
  };
  const [whole, alone, usesWasm] = await resultsUnder("default-src 'self' 'wasm-unsafe-eval'");
  const [strict, , usesWasmWhenStrict] = await resultsUnder("default-src 'self'");
  expect([usesWasm, usesWasmWhenStrict]).toEqual([true, false]);
  expect(whole.signs.length).toBeGreaterThan(0);
  expect(alone).toEqual({ ...whole, evidence: [], signs: [] });
  expect(strict.signs).toEqual(whole.signs);
  expect(strict.probabilities.reliable).toBeCloseTo(whole.probabilities.reliable, 5);
});

test("a worker that is handed a list advises by it", async ({ page, site }) => {
  site.serve(
    `import { loadClassifier, readList } from "/module/snifftest.js";
    const lists = [readList("tow", ["domain\\ncourier.example\\n"])];
    const loading = loadClassifier("/module/model/", { lists, trusted: { "herald.example": true } });
    onmessage = async ({ data }) => postMessage(await (await loading).classify(data));`,
    "/worker.js",
  );
  await page.goto(site.serve("<!doctype html>", "/app"));
  const results = await page.evaluate(async (article) => {
    const worker = new Worker("/worker.js", { type: "module" });
    const ask = (more) =>
      new Promise((resolve) => {
        worker.onmessage = ({ data }) => resolve([data.advice, data.ground]);
        worker.postMessage({ ...article, ...more });
      });
    return [
      await ask({}),
      await ask({ url: "https://courier.example/a" }),
      await ask({ url: "https://herald.example/a" }),
      await ask({ url: "https://herald.example/a", declared: ["sponsored"] }),
    ];
  }, ARTICLES.reliable);
  expect(results).toEqual([
    ["none", null],
    ["caution", "outlet"],
    ["credible", "outlet"],
    ["caution", "declared"],
  ]);
});

test("installed as a package, it has types, and Node loads the model from disk", async () => {
  const app = test.info().outputPath();
  cpSync(FOLDER, join(app, "node_modules/snifftest"), { recursive: true });
  const source = `import { CATALOGUE, loadClassifier, readList, type Verdict } from "snifftest";
    const lists = CATALOGUE.filter(({ id }) => id === "ifcn").map(({ id }) => readList(id, ["checks.example"]));
    const { classify } = await loadClassifier("node_modules/snifftest/model", { lists });
    const verdict: Verdict = (await classify(${JSON.stringify({ text: ARTICLES.reliable.text })})).verdict;
    // @ts-expect-error An article needs its text.
    await classify({ title: "A headline" }).catch(() => console.log(verdict));`;
  writeFileSync(join(app, "app.mts"), source);
  const node = (...parts) => promisify(execFile)(process.execPath, parts, { cwd: app });
  await node(join(ROOT, "extension/node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", "app.mts");
  expect((await node("app.mjs")).stdout).toBe("reliable\n");
});

test("a host that answers every path with its own page is told apart from a model", async ({ page, site }) => {
  for (const name of ["settings", "vocabulary", "model"]) site.serve("<!doctype html>", `/app/model/${name}.json`);
  await page.goto(site.serve("<!doctype html>", "/app/story"));
  const load = page.evaluate(async () => (await import("/module/snifftest.js")).loadClassifier("model/"));
  await expect(load).rejects.toThrow("/app/model/ is not a model folder: settings.json did not load");
});
