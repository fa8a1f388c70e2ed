// Usage: node browser_twin.mjs MODULE MODEL_FOLDER < articles.json
import { readFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [module, folder] = process.argv.slice(2).map((path) => pathToFileURL(path));
globalThis.fetch = async (url) => new Response(await readFile(url));

const { loadClassifier } = await import(module);
const classifier = await loadClassifier(folder);
const answers = [];
for (const article of await json(process.stdin)) {
  const inputs = Object.entries(classifier.encode(article)).map(([name, ids]) => [name, [...ids]]);
  answers.push({ inputs: Object.fromEntries(inputs), result: await classifier.classify(article) });
}
console.log(JSON.stringify(answers));
