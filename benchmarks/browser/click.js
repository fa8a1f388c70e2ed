/**
 * Toolbar click to advice, on saved pages, with the public lists loaded. Prints rows as JSON.
 *
 * Cold: the extension has no process, as after half a minute unused. Warm: its background script is still running.
 * The advice is drawn ahead of the signs, so each has its time.
 */

import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { articlePage, ARTICLES } from "../../extension/tests/support/pages.js";
import { savedPages, sealed, SHARED } from "../../extension/tests/support/saved-pages.js";
import { Site } from "../../extension/tests/support/site.js";
import { launchBare } from "./bare-chromium.js";
import { buildExtensions } from "./extensions.js";
import { median, row } from "./rows.js";

const { WORK, POOLED } = process.env;
const PAGES = 13;
const COPIES = { typical: 3, tenTimes: 30 };
const SETTLE_MS = 250;
const BETWEEN_CLICKS_MS = 750;
const PATIENCE_MS = 20_000;

const site = await Site.start();
const reports = new EventEmitter();
const reportUrl = site.serve((request, response) => {
  reports.emit("report", JSON.parse(site.requests.at(-1).body));
  response.end();
});
const folders = buildExtensions(WORK, POOLED, reportUrl);
const { send, close } = launchBare(join(WORK, "profile"), site);
const ids = {};
let pagesServed = 0;

async function openTab(url) {
  const page = await send("Target.createTarget", { url });
  const { sessionId } = await send("Target.attachToTarget", { ...page, flatten: true });
  const evaluate = (expression) => send("Runtime.evaluate", { expression, awaitPromise: true }, sessionId);
  const isLoaded = 'location.protocol !== "about:" && document.readyState === "complete"';
  while (!(await evaluate(isLoaded)).result.value) await pause(20);
  return { page, sessionId, evaluate };
}

/** Pinned, as a button on the toolbar is. Otherwise Chromium slides it into view before it opens the popup. */
async function install(path) {
  const { id } = await send("Extensions.loadUnpacked", { path });
  const { page, evaluate } = await openTab("chrome://extensions");
  await evaluate(`chrome.developerPrivate.updateExtensionConfiguration({extensionId: "${id}", pinnedToToolbar: true})`);
  await send("Target.closeTarget", page);
  return id;
}

async function storeLists() {
  const { CATALOGUE, readList } = await import(pathToFileURL(join(WORK, "module/snifftest.js")));
  const read = ({ address }) => readFileSync(join(SHARED, "lists", basename(address)), "utf8");
  const publicLists = CATALOGUE.map(({ id, files }) => readList(id, files.map(read)));
  const settings = { publicLists, subscribed: CATALOGUE.map(({ id }) => id) };
  const { page, evaluate } = await openTab(`chrome-extension://${ids.ours}/LICENSE.txt`);
  const { exceptionDetails } = await evaluate(`chrome.storage.local.set(${JSON.stringify(settings)})`);
  if (exceptionDetails) throw new Error("The lists could not be stored.");
  await send("Target.closeTarget", page);
}

/** An open page of an extension, such as its welcome, would keep its process alive. */
async function closeExtensionPages() {
  const { targetInfos } = await send("Target.getTargets", { filter: [{ type: "page" }] });
  for (const { url, targetId } of targetInfos) {
    // One may be closing already.
    if (url.startsWith("chrome-extension:")) await send("Target.closeTarget", { targetId }).catch(() => {});
  }
}

/** Opens the page in a new tab, and clicks once for each of `states`. Times are from the gesture. */
async function click(name, html, states = ["cold"]) {
  const url = site.serve(sealed(html), `http://courier.example/story-${++pagesServed}`);
  const { page, sessionId } = await openTab(url);
  await send("Target.detachFromTarget", { sessionId });
  const { targetInfos } = await send("Target.getTargets", { filter: [{ type: "tab" }] });
  const { targetId } = targetInfos.find((target) => target.url === url);
  const clicks = [];
  for (const state of states) {
    if (clicks.length) await pause(BETWEEN_CLICKS_MS);
    if (state === "cold") await stopWorkers(page);
    await pause(SETTLE_MS);
    const reported = once(reports, "report", { signal: AbortSignal.timeout(PATIENCE_MS) });
    const start = Date.now();
    await send("Extensions.triggerAction", { id: ids[name], targetId });
    const [{ finished, advised = finished, verdict }] = await reported;
    clicks.push({ verdict, advice: advised - start, whole: finished - start });
  }
  await send("Target.closeTarget", page);
  return clicks;
}

async function stopWorkers(page) {
  const { sessionId } = await send("Target.attachToTarget", { ...page, flatten: true });
  await send("ServiceWorker.enable", {}, sessionId);
  await send("ServiceWorker.stopAllWorkers", {}, sessionId);
  await send("Target.detachFromTarget", { sessionId });
}

function madeUpPage(copies) {
  const { title, paragraphs } = ARTICLES.reliable;
  return articlePage({
    title,
    paragraphs: Array.from({ length: copies }, (_, copy) => paragraphs.map((text) => `${text} (${copy})`)).flat(),
  });
}

async function measure() {
  for (const [name, path] of Object.entries(folders)) ids[name] = await install(path);
  await storeLists();
  await closeExtensionPages();
  const english = savedPages("readability").filter(({ truth }) => truth.language === "en");
  const bySize = english.map(({ html }) => html).sort((a, b) => a.length - b.length);
  const rounds = [];
  for (let round = 0; round <= PAGES; round++) {
    const html = bySize[Math.floor((round * (bySize.length - 1)) / PAGES)];
    const thrice = (name) => click(name, html, ["cold", "warm", "cold"]);
    rounds.push({ empty: await thrice("empty"), peer: await click("peer", html), ours: await thrice("ours") });
  }
  const byLength = { typical: [], tenTimes: [] };
  for (let round = 0; round < 3; round++) {
    for (const [length, times] of Object.entries(byLength)) {
      times.push((await click("ours", madeUpPage(COPIES[length])))[0].whole);
    }
  }

  // The first round fills the disk cache. A page that gets no verdict would flatter us.
  const counted = rounds.slice(1).filter(({ ours }) => ours[0].verdict !== "unscored");
  const of = (who, nth, what = "whole") => median(counted.map((round) => round[who][nth][what]));
  const cold = (who, what) => of(who, 0, what) - of("empty", 0);
  const peer = "Readability + pooled + TF.js";
  return [
    row(`click to advice, cold, against ${peer}, each less an empty popup`, cold("ours", "advice"), cold("peer"), 1),
    row("  with the empty popup's time", of("ours", 0, "advice"), of("peer", 0)),
    row("  until the signs are shown too", of("ours", 0), of("peer", 0)),
    row("second click on a story, against an empty popup", of("ours", 1), of("empty", 1), 1 / 1.3),
    row("  both cold", of("ours", 2), of("empty", 2), 1 / 1.3),
    row(
      "click, ten times the article, against twelve times the time",
      median(byLength.tenTimes),
      12 * median(byLength.typical),
      1,
    ),
  ];
}

try {
  console.log(JSON.stringify(await measure()));
} finally {
  await close();
  site.stop();
}
