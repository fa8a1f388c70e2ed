import { readFileSync } from "node:fs";
import { join } from "node:path";

import { BUILT } from "./support/build.js";
import { Extension, launchChromium } from "./support/chromium.js";
import { expect, test } from "./support/fixtures.js";
import { articlePage, ARTICLES } from "./support/pages.js";

test("at install it holds four permissions and no site", async ({ extension }) => {
  const { permissions, origins } = await extension.worker.evaluate(() => chrome.permissions.getAll());
  expect(permissions.sort()).toEqual(["activeTab", "contextMenus", "scripting", "storage"]);
  expect(origins).toEqual([]);
});

test("from install to verdict, the browser's network log has no request by the extension", async ({ site }, info) => {
  const log = info.outputPath("network.json");
  const context = await launchChromium(site, { args: [`--log-net-log=${log}`] });
  const extension = await Extension.install(context, join(BUILT, "chrome"));
  const page = await context.newPage();
  await page.goto(site.serve(articlePage(ARTICLES.unreliable)));
  const popup = await extension.click(page);
  await popup.locator(".evidence button").first().click();
  await expect.poll(() => extension.badge()).toBe("!");
  // Two requests made on purpose, to show that the log would catch one from either side.
  const controls = [site.serve("", "/from-the-background"), site.serve("", "/from-the-page")];
  await extension.worker.evaluate((url) => fetch(url, { mode: "no-cors" }), controls[0]);
  await page.evaluate((url) => fetch(url), controls[1]);
  await context.close();

  const initiators = [`chrome-extension://${extension.id}`, site.origin];
  const { events } = JSON.parse(readFileSync(log, "utf8"));
  const requested = events
    .filter(({ params }) => initiators.includes(params?.initiator))
    .map(({ params }) => params.url);
  expect([...new Set(requested)]).toEqual(controls);
});
