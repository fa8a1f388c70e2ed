import { readFileSync } from "node:fs";
import { join } from "node:path";

import { BUILT } from "./support/build.js";
import { Extension, launchChromium } from "./support/chromium.js";
import { expect, expectAccessible, test } from "./support/fixtures.js";
import { LIST_FILES } from "./support/lists.js";
import { articlePage, ARTICLES } from "./support/pages.js";

test("at install it holds only these permissions, and no site", async ({ extension }) => {
  const { permissions, origins } = await extension.worker.evaluate(() => chrome.permissions.getAll());
  expect(permissions.sort()).toEqual([
    "activeTab",
    "alarms",
    "contextMenus",
    "scripting",
    "storage",
    "unlimitedStorage",
  ]);
  expect(origins).toEqual([]);
});

test("the browser's network log has no request before consent, and only the lists' after it", async ({
  site,
}, info) => {
  const log = info.outputPath("network.json");
  const context = await launchChromium(site, { args: [`--log-net-log=${log}`] });
  const extension = await Extension.install(context, join(BUILT, "chrome"), { keepWelcome: true });
  const { welcome, worker } = extension;
  await expectAccessible(welcome);
  const page = await context.newPage();
  const useIt = async () => {
    await (await extension.openOptions()).locator("#catalogue li").first().waitFor();
    await page.goto(site.serve(articlePage(ARTICLES.unreliable), "http://courier.example/story"));
    const popup = await extension.click(page);
    await popup.locator(".sign summary").first().click();
    await popup.locator(".sign button").first().click();
    for (const name of ["This is wrong", "Satire"]) await popup.getByRole("button", { name, exact: true }).click();
    await popup.getByText("Saved as satire").waitFor();
    await extension.closePopup();
    await worker.evaluate(async () => {
      chrome.alarms.onAlarm.dispatch({ name: "lists" });
      await navigator.locks.request("downloads", () => {});
    });
  };
  // Requests made on purpose. They part the log, and show that it would catch one from either side.
  const controls = [site.serve("", "/from-the-background"), site.serve("", "http://courier.example/from-the-page")];
  await useIt();
  await worker.evaluate((url) => fetch(url, { mode: "no-cors" }), controls[0]);
  await welcome.getByRole("button", { name: "Get the outlet lists" }).click();
  // The loopback proxy lets nothing out.
  await expect(welcome.getByRole("status")).toContainText("could not be downloaded");
  await useIt();
  await page.evaluate((url) => fetch(url), controls[1]);
  await context.close();

  const initiators = [`chrome-extension://${extension.id}`, "http://courier.example"];
  const { events } = JSON.parse(readFileSync(log, "utf8"));
  const requested = events
    .filter(({ params }) => initiators.includes(params?.initiator))
    .map(({ params }) => params.url);
  const [first, ...later] = new Set(requested);
  expect(first).toBe(controls[0]);
  expect(later.sort()).toEqual([...LIST_FILES.map(({ address }) => address), controls[1]].sort());
});
