/** Text to verdict with evidence, warm, beside MiniLM-L6 in transformers.js. Prints rows as JSON. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

import { build } from "../../extension/tests/support/build.js";
import { launchChromium } from "../../extension/tests/support/chromium.js";
import { SHARED } from "../../extension/tests/support/saved-pages.js";
import { Site } from "../../extension/tests/support/site.js";
import { median, row } from "./rows.js";

const { WORK, MINILM } = process.env;
const ARTICLES_OF_EACH_LENGTH = 9;
/** Isolation lets the peer use every core, and gives a finer clock. */
const ISOLATED = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

function articlesByLength() {
  const lines = String(gunzipSync(readFileSync(join(SHARED, "corpus/unlabelled.jsonl.gz")))).split("\n", 1000);
  const all = lines.map((line) => JSON.parse(line)).filter(({ text }) => text.split(" ").length >= 600);
  const cut = (words) =>
    all.slice(0, 2 * ARTICLES_OF_EACH_LENGTH).map(({ title }, index) => {
      const text = all
        .slice(index, index + 10)
        .map((article) => article.text)
        .join("\n");
      return { title: title ?? "", text: text.split(" ", words).join(" ") };
    });
  return { short: cut(150), typical: cut(600), "ten times": cut(6000) };
}

/** Runs in the page. Each warms up for two seconds on half of the articles, and is timed once on each of the rest. */
async function timeBoth(byLength) {
  const { loadClassifier } = await import("/ours/snifftest.js");
  const { AutoModel, AutoTokenizer, env } = await import("/transformers/transformers.min.js");
  Object.assign(env, { allowLocalModels: true, allowRemoteModels: false, useBrowserCache: false, localModelPath: "/" });
  const runtime = `${location.origin}/onnx/ort-wasm-simd-threaded`;
  Object.assign(env.backends.onnx.wasm, {
    wasmPaths: { mjs: `${runtime}.mjs`, wasm: `${runtime}.wasm` },
    numThreads: navigator.hardwareConcurrency,
  });
  const classifier = await loadClassifier("/ours/model");
  const tokenizer = await AutoTokenizer.from_pretrained("minilm");
  const minilm = await AutoModel.from_pretrained("minilm", { dtype: "q8" });
  const jobs = {
    ours: (article) => classifier.classify(article),
    peer: ({ title, text }) => minilm(tokenizer(`${title}\n${text}`, { truncation: true, max_length: 512 })),
  };
  const timings = {};
  for (const [length, articles] of Object.entries(byLength)) {
    timings[length] = { ours: [], peer: [] };
    for (const [name, job] of Object.entries(jobs)) {
      const half = articles.length / 2;
      for (let turn = 0, end = performance.now() + 2000; performance.now() < end; turn++)
        await job(articles[turn % half]);
      for (const article of articles.slice(half)) {
        const start = performance.now();
        await job(article);
        timings[length][name].push(performance.now() - start);
      }
    }
  }
  return timings;
}

build({ OUT: WORK });
const site = await Site.start();
site.serveFolder(join(WORK, "module"), "/ours");
site.serveFolder(MINILM, "/minilm");
site.serveFolder(join(import.meta.dirname, "node_modules/@huggingface/transformers/dist"), "/transformers");
site.serveFolder(join(import.meta.dirname, "node_modules/onnxruntime-web/dist"), "/onnx");
site.headers = ISOLATED;
const context = await launchChromium(site);
try {
  const page = await context.newPage();
  await page.goto(site.serve("<!doctype html>"));
  const timings = await page.evaluate(timeBoth, articlesByLength());
  const rows = Object.entries(timings).map(([length, { ours, peer }]) =>
    row(`Chromium, ${length} text to verdict and signs, against MiniLM-L6`, median(ours), median(peer), 10),
  );
  const growth = "Chromium, ten times the text, against twelve times the time";
  console.log(JSON.stringify([...rows, row(growth, rows[2].ours, 12 * rows[1].ours, 1)]));
} finally {
  await context.close();
  site.stop();
}
