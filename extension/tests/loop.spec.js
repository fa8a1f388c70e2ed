/** From a site's address to the reader's own model in the extension. It needs the `export` extra. */

import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

import { build } from "./support/build.js";
import { Extension, launchChromium } from "./support/chromium.js";
import { expect, expectVerdict, test } from "./support/fixtures.js";
import { articlePage, ARTICLES, page as webPage } from "./support/pages.js";
import { findProgram } from "./support/programs.js";

/** Calm stories that the reader knows to be made up. */
const STORIES = ["north", "south", "east", "west", "old", "new", "upper"].map((name) =>
  articlePage({
    title: ARTICLES.reliable.title.replace("harbour", name),
    paragraphs: ARTICLES.reliable.paragraphs.map((text) => text.replaceAll("harbour", name)),
  }),
);

test("an address, sites, corrections, train --from, export, and the new model", async ({
  site,
  extension,
  page,
}, info) => {
  test.setTimeout(300_000);
  const snifftest = (...words) =>
    promisify(execFile)(findProgram("SNIFFTEST", "snifftest"), words, { cwd: info.outputPath() });
  const [unread, ...addresses] = STORIES.map((story, number) => site.serve(story, `/news/story-${number}`));
  const items = addresses.map((address) => `<item><link>${address}</link></item>`);
  site.serve(`<?xml version="1.0"?><rss version="2.0"><channel>${items.join("")}</channel></rss>`, "/stories.xml");
  const head = '<link rel="alternate" type="application/rss+xml" href="/stories.xml">';
  const home = site.serve(webPage("<h1>Today's news</h1>", { head }), "/");

  async function survey(...options) {
    await snifftest("sites", home, "--out", "sites.jsonl", "--allow-host", "127.0.0.1", "--delay-ms", "0", ...options);
    return JSON.parse(readFileSync(info.outputPath("sites.jsonl"), "utf8"));
  }

  const before = await survey();
  expect(before).toMatchObject({ articles: addresses.length, flagged: 0 });
  expect(addresses).toContain(before.most_suspect_url);

  for (const address of addresses) {
    await page.goto(address);
    const popup = await extension.click(page);
    await expectVerdict(popup, "reliable");
    await popup.getByRole("button", { name: "This is wrong" }).click();
    await popup.getByRole("button", { name: "Unreliable", exact: true }).click();
    await expect(popup.getByText("Saved as unreliable")).toBeVisible();
    await extension.closePopup();
  }
  const options = await extension.openOptions();
  const downloading = options.waitForEvent("download");
  await options.getByRole("button", { name: "Export" }).click();
  await (await downloading).saveAs(info.outputPath("corrections.csv"));

  await snifftest("train", "--from", "shipped", "--data", "corrections.csv", "--out", "run");
  await snifftest("export", "run", "--out", "model");
  expect((await survey("--model", "model")).suspicion).toBeGreaterThan(3 * before.suspicion);
  const { stdout } = await snifftest("classify", unread, "--json", "--model", "model", "--allow-host", "127.0.0.1");
  const after = JSON.parse(stdout);

  build({ MODEL: info.outputPath("model"), OUT: info.outputPath("dist") });
  const context = await launchChromium(site);
  const adapted = await Extension.install(context, join(info.outputPath("dist"), "chrome"));
  const tab = await context.newPage();
  await tab.goto(unread);
  await expectVerdict(await adapted.click(tab), after.verdict);
  await adapted.closePopup();
  await expect((await adapted.openOptions()).locator("footer")).toContainText(after.model);
  await context.close();
});
