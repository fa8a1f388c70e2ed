/** Text to a verdict, alone and with its signs, warm, beside MiniLM-L6 in transformers.js. Prints rows as JSON. */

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
const JOBS = { verdict: ["a verdict", 30], signs: ["verdict and signs", 10] };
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
    verdict: (article) => classifier.classify(article, { evidence: false }),
    signs: (article) => classifier.classify(article),
    peer: ({ title, text }) => minilm(tokenizer(`${title}\n${text}`, { truncation: true, max_length: 512 })),
  };
  const timings = {};
  for (const [length, articles] of Object.entries(byLength)) {
    timings[length] = { verdict: [], signs: [], peer: [] };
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
  const of = (length, job) => median(timings[length][job]);
  const rows = Object.entries(JOBS).flatMap(([job, [what, required]]) => [
    ...Object.keys(timings).map((length) =>
      row(`Chromium, ${length} text to ${what}, against MiniLM-L6`, of(length, job), of(length, "peer"), required),
    ),
    row("  ten times the text, against twelve times the time", of("ten times", job), 12 * of("typical", job), 1),
  ]);
  console.log(JSON.stringify(rows));
} finally {
  await context.close();
  site.stop();
}
