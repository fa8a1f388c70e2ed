/**
 * Toolbar click to verdict, on saved pages. Prints rows as JSON.
 *
 * Cold: the extension has no process, as after half a minute unused. Warm: its background script is still
 * running. Either way it is the first click on a freshly loaded page, as is Readability's parse.
 */

import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { articlePage, ARTICLES } from "../../extension/tests/support/pages.js";
import { savedPages, sealed } from "../../extension/tests/support/saved-pages.js";
import { Site } from "../../extension/tests/support/site.js";
import { launchBare } from "./bare-chromium.js";
import { buildExtensions } from "./extensions.js";
import { median, row } from "./rows.js";

const { WORK, POOLED } = process.env;
const PAGES = 13;
const COPIES = { short: 1, typical: 3, "ten-times-long": 30 };
const SETTLE_MS = 250;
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

/** Opens the page in a new tab and clicks. Times are from the gesture. */
async function click(name, html, { cold = false } = {}) {
  const url = site.serve(sealed(html));
  const { page, sessionId } = await openTab(url);
  if (cold) {
    await send("ServiceWorker.enable", {}, sessionId);
    await send("ServiceWorker.stopAllWorkers", {}, sessionId);
  }
  await send("Target.detachFromTarget", { sessionId });
  const { targetInfos } = await send("Target.getTargets", { filter: [{ type: "tab" }] });
  const { targetId } = targetInfos.find((target) => target.url === url);
  await pause(SETTLE_MS);

  const reported = once(reports, "report", { signal: AbortSignal.timeout(PATIENCE_MS) });
  const start = Date.now();
  await send("Extensions.triggerAction", { id: ids[name], targetId });
  const [{ started, finished, parseMs, verdict }] = await reported;
  await send("Target.closeTarget", page);
  return {
    verdict,
    total: finished - start,
    opening: started - start,
    inPopup: finished - started,
    parse: Number(parseMs),
  };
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
  // The reader's rules were chosen on other sets than this one.
  const english = savedPages("readability").filter(({ truth }) => truth.language === "en");
  const bySize = english.map(({ html }) => html).sort((a, b) => a.length - b.length);
  const rounds = [];
  for (let round = 0; round <= PAGES; round++) {
    const html = bySize[Math.floor((round * (bySize.length - 1)) / PAGES)];
    rounds.push({
      empty: await click("empty", html, { cold: true }),
      peer: await click("peer", html, { cold: true }),
      cold: await click("ours", html, { cold: true }),
      warm: await click("ours", html),
    });
  }
  const madeUp = [];
  for (const [length, copies] of Object.entries(COPIES)) {
    for (let round = 0; round < 3; round++) {
      const coldClick = (name) => click(name, madeUpPage(copies), { cold: true });
      madeUp.push({ length, peer: await coldClick("peer"), cold: await coldClick("ours") });
    }
  }

  // The first round fills the disk cache. A page that gets no verdict would flatter us.
  const counted = rounds.slice(1).filter(({ warm }) => warm.verdict !== "unscored");
  const of = (who, what, from = counted) => median(from.map((round) => round[who][what]));
  const ofLength = (wanted, who) =>
    of(
      who,
      "total",
      madeUp.filter(({ length }) => length === wanted),
    );
  const [peer, parse] = [of("peer", "total"), of("peer", "parse")];
  return [
    row("click to verdict, cold, against Readability + pooled + TF.js", of("cold", "total"), peer, 2),
    row("  its floor: a popup that does nothing", of("empty", "total"), peer),
    ...Object.keys(COPIES).map((length) =>
      row(`  on a ${length} made-up page`, ofLength(length, "cold"), ofLength(length, "peer"), 2),
    ),
    row("click to verdict, warm, against Readability's parse", of("warm", "total"), parse, 1 / 1.5),
    row("  its floor: until the popup's first script", of("warm", "opening"), parse),
    row("  the rest", of("warm", "inPopup"), parse),
    row(
      "click, ten times the article, against twelve times the time",
      ofLength("ten-times-long", "cold"),
      12 * ofLength("typical", "cold"),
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
