/**
 * What marks on links cost, with the public lists loaded, and what importing a list costs. Prints rows as JSON.
 *
 * Every link leaves the site for an address of its own, half through a redirector, and one in ten is to a listed
 * outlet. In the page it is the thread's CPU time. The lookup is timed by the clock, with its messages.
 */

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { build } from "../../extension/tests/support/build.js";
import { Extension, launchChromium } from "../../extension/tests/support/chromium.js";
import { LIST_FILES } from "../../extension/tests/support/lists.js";
import { Site } from "../../extension/tests/support/site.js";
import { median, row } from "./rows.js";

const { WORK, SNIFFTEST_SHARED } = process.env;
const ROUNDS = 5;
const BUDGET_MS = 20;
const SETTLE_MS = 1000;
const origins = ["http://*/*", "https://*/*"];

build({ OUT: WORK });
const site = await Site.start();
const context = await launchChromium(site);
for (const { address } of LIST_FILES) {
  const body = readFileSync(join(SNIFFTEST_SHARED, "lists", basename(address)));
  await context.route(address, (route) => route.fulfill({ body, headers: { "Access-Control-Allow-Origin": "*" } }));
}
const extension = await Extension.install(context, join(WORK, "chrome"));
const options = await extension.openOptions();
const request = (name, ...args) => options.evaluate((message) => chrome.runtime.sendMessage(message), { name, args });

function addressesFor(count, listed, round) {
  return Array.from({ length: count }, (_, index) => {
    const host = index % 10 ? `www.paper-${round}-${index}.example` : listed[(round * count + index) % listed.length];
    return `https://${host}/2026/10/a-story-of-the-usual-length-${index}`;
  });
}

function feed(addresses) {
  const posts = addresses.map((address, index) => {
    const href = index % 4 < 2 ? address : `https://www.google.com/url?sa=t&url=${encodeURIComponent(address)}`;
    return `<div><a href="${href}"><h3>Story ${index}</h3></a><p>A line about it.</p></div>`;
  });
  return `<!doctype html><meta http-equiv="x-dns-prefetch-control" content="off">${posts.join("")}`;
}

/** The script is injected by hand into a page at rest, so that the page's own loading is not counted. */
async function pageCost(addresses) {
  await extension.worker.evaluate(() => chrome.scripting.unregisterContentScripts());
  const page = await context.newPage();
  const url = site.serve(feed(addresses));
  await page.goto(url);
  const session = await context.newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  async function spent() {
    await pause(SETTLE_MS);
    const { metrics } = await session.send("Performance.getMetrics");
    const of = (wanted) => 1000 * metrics.find(({ name }) => name === wanted).value;
    return { all: of("TaskDuration") - of("DevToolsCommandDuration"), script: of("ScriptDuration") };
  }
  const start = await spent();
  await extension.worker.evaluate(async (url) => {
    const [{ id: tabId }] = await chrome.tabs.query({ url });
    await chrome.scripting.executeScript({ target: { tabId }, files: ["links.js"] });
  }, url);
  const isMarked = { expression: 'document.querySelector("[data-snifftest]") !== null' };
  do await pause(SETTLE_MS);
  while (!(await session.send("Runtime.evaluate", isMarked)).result.value);
  const marked = await spent();
  const idle = await spent();
  await page.close();
  if (idle.script > marked.script) throw new Error("A script ran in an idle page.");
  return { script: marked.script - start.script, all: marked.all - start.all };
}

function lookupCost(addresses) {
  const timed = async (args) => {
    const start = performance.now();
    await chrome.runtime.sendMessage({ name: "linkMarks", args });
    return performance.now() - start;
  };
  return options.evaluate(timed, [`${site.origin}/`, addresses]);
}

async function importCost(count) {
  const lines = Array.from({ length: count }, (_, index) => `site${index}.example,fake`);
  const file = { name: "list.csv", mimeType: "text/csv", buffer: Buffer.from(`domain,rating\n${lines.join("\n")}`) };
  const start = performance.now();
  await options.getByLabel("Add a list").setInputFiles(file);
  await options.locator("#lists li").waitFor({ timeout: 0 });
  const cost = performance.now() - start;
  await options.getByLabel("Remove list").click();
  await options.locator("#lists li").waitFor({ state: "detached" });
  return cost;
}

async function measure() {
  await request("subscribe");
  const { publicLists } = await options.evaluate(() => chrome.storage.local.get("publicLists"));
  const groups = publicLists.flatMap(({ groups }) => groups).filter(({ standing }) => standing === "unreliable");
  const listed = groups.flatMap(({ sites }) => sites.split(" "));
  await extension.approve(...origins);
  await options.locator("#links-everywhere").check();
  await pause(SETTLE_MS);

  const costs = {};
  for (const count of [2000, 20_000]) {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const lookup = await lookupCost(addressesFor(count, listed, ROUNDS + round));
      rounds.push({ lookup, ...(await pageCost(addressesFor(count, listed, round))) });
    }
    costs[count] = (what) => median(rounds.map((round) => round[what]));
  }
  const [usual, long] = [costs[2000], costs[20_000]];
  const rows = {
    script: "marks on 2,000 links: the script in the page",
    all: "  with the browser's work to inject it and draw the page again",
    lookup: "  the lookup, in the background",
  };
  const marks = Object.entries(rows).flatMap(([cost, what]) => [
    row(`${what}, against 20 ms`, usual(cost), BUDGET_MS, 1),
    row("    ten times the links, against twelve times the time", long(cost), 12 * usual(cost), 1),
  ]);
  const imports = [];
  for (let round = 0; round < 3; round++) imports.push([await importCost(20_000), await importCost(200_000)]);
  const [small, large] = [0, 1].map((size) => median(imports.map((round) => round[size])));
  return [...marks, row("importing a list of 200,000 rows, against twelve times 20,000", large, 12 * small, 1)];
}

try {
  console.log(JSON.stringify(await measure()));
} finally {
  await context.close();
  site.stop();
}
