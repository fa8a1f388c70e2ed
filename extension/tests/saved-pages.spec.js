/** The quality figures, on real pages, through the real extension. */

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

import { expect, test } from "./support/fixtures.js";
import { findProgram } from "./support/programs.js";
import { savedPages, sealed, SHARED, skipWithoutShared } from "./support/saved-pages.js";

const { resolve } = createRequire(import.meta.url);
const PEERS = `${readFileSync(resolve("@mozilla/readability/Readability.js"), "utf8")};${readFileSync(resolve("defuddle"), "utf8")};`;

/** Runs in the page. Figures are dropped, which helps both. */
function readWithPeers(Readability, Defuddle) {
  function textOf(html) {
    const { body } = new DOMParser().parseFromString(html ?? "", "text/html");
    for (const figure of body.querySelectorAll("figure")) figure.remove();
    for (const block of body.querySelectorAll("p, div, li, br, td, h1, h2, h3, h4, blockquote")) block.after("\n");
    return body.textContent;
  }
  const results = {
    readability: new Readability(document.cloneNode(true)).parse(),
    defuddle: new Defuddle(document).parse(),
  };
  return Object.fromEntries(
    Object.entries(results).map(([name, found]) => [name, { title: found?.title, text: textOf(found?.content) }]),
  );
}

function score(pages, reader) {
  const folder = test.info().outputPath(reader);
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, "truth.json"),
    JSON.stringify(Object.fromEntries(pages.map(({ name, truth }) => [name, truth]))),
  );
  writeFileSync(
    join(folder, "read.jsonl"),
    pages.map((page) => JSON.stringify({ source: page.name, ...page[reader] })).join("\n"),
  );
  const line = execFileSync(findProgram("PYTHON", "python3"), [
    join(SHARED, "score.py"),
    "pages",
    folder,
    join(folder, "read.jsonl"),
  ]);
  console.log(String(line).trim());
  return JSON.parse(String(line).slice(reader.length));
}

async function clickThrough(pages, { extension, page, site }) {
  // A saved page may ask to be refreshed or sent elsewhere.
  await page.addInitScript(() => window.navigation.addEventListener("navigate", (event) => event.preventDefault()));
  for (const saved of pages) {
    await extension.closePopup();
    await page.goto(site.serve(sealed(saved.html)), { waitUntil: "domcontentloaded" });
    const shown = (await extension.click(page)).locator("[data-verdict]");
    const { verdict, reason } = await shown.evaluate(({ dataset }) => ({ ...dataset }));
    expect(["failure", "unreadable"], saved.name).not.toContain(reason);
    const reading = await extension.reading();
    saved.ours = { ...reading, verdict, is_article: reading.kind === "article" };
    if (saved.truth.text)
      Object.assign(
        saved,
        await page.evaluate(
          `(() => { const module = {}, exports = {}; ${PEERS} return (${readWithPeers})(Readability, module.exports); })()`,
        ),
      );
  }
}

async function serverVerdict(server, { html }) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ html: String(html) }),
  };
  const response = await fetch(`${server.address}v1/classify`, request);
  return (await response.json()).verdict ?? "unscored";
}

test.describe("saved pages", { tag: "@quality" }, () => {
  skipWithoutShared();
  test.setTimeout(900_000);

  test("articles are read as well as by the best peer, and get the server's verdict", async ({
    extension,
    page,
    server,
    site,
  }) => {
    const english = [];
    for (const set of ["zyte", "fundus"]) {
      const pages = savedPages(set).filter(({ truth }) => set === "zyte" || truth.language === "en");
      await clickThrough(pages, { extension, page, site });
      const scored = pages.filter(({ truth }) => truth.language === "en");
      console.log(`${set}: ${scored.length} English pages`);
      const [ours, ...peers] = ["ours", "readability", "defuddle"].map((reader) => score(scored, reader));
      expect.soft(ours.f1).toBeGreaterThanOrEqual(Math.max(...peers.map(({ f1 }) => f1)) - 0.01);
      expect.soft(ours.articles_accepted).toBeGreaterThanOrEqual(0.95);
      for (const saved of scored) english.push([saved.ours.verdict, await serverVerdict(server, saved)]);
    }
    const share = (holds) => english.filter(holds).length / english.length;
    const same = share(([ours, theirs]) => ours === theirs);
    const opposite = share(
      (pair) => pair.includes("reliable") && (pair.includes("unreliable") || pair.includes("satire")),
    );
    console.log(`extension and server: same ${same.toFixed(3)}, opposite ${opposite.toFixed(3)}`);
    console.log("they differ on:", english.filter(([ours, theirs]) => ours !== theirs).join("; "));
    expect(same).toBeGreaterThanOrEqual(0.9);
    expect(opposite).toBeLessThanOrEqual(0.01);
  });

  test("few other pages count as articles", async ({ extension, page, site }) => {
    const pages = savedPages("other");
    await clickThrough(pages, { extension, page, site });
    expect(score(pages, "ours").others_accepted).toBeLessThanOrEqual(0.05);
  });
});
