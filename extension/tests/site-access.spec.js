import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { BUILT } from "./support/build.js";
import { Extension, launchChromium } from "./support/chromium.js";
import { expect, expectReason, test } from "./support/fixtures.js";
import { articlePage, ARTICLES, UNSCORED } from "./support/pages.js";

const COURIER = ["http://*.courier.example/*", "https://*.courier.example/*"];
const EVERYWHERE = ["http://*/*", "https://*/*"];
const HOAX = articlePage(ARTICLES.unreliable);

const registered = (extension) =>
  extension.worker.evaluate(async () => {
    const scripts = await chrome.scripting.getRegisteredContentScripts();
    return Object.fromEntries(scripts.map(({ id, matches }) => [id, matches.sort()]));
  });
const granted = (extension) =>
  extension.worker.evaluate(async () => (await chrome.permissions.getAll()).origins.sort());

test("ticked on www., checking starts at once in an open tab of edition., and stops at once", async ({
  check,
  extension,
  site,
}) => {
  const open = await extension.context.newPage();
  await open.goto(site.serve(HOAX, "http://edition.courier.example/water"));
  await extension.approve(...COURIER);
  const popup = await check(articlePage(ARTICLES.reliable), "http://www.courier.example/bridge");
  await popup.getByLabel("Check courier.example automatically").check();
  await expect.poll(() => registered(extension)).toEqual({ automatic: COURIER });
  await extension.closePopup();
  await open.bringToFront();
  await expect.poll(() => extension.badge()).toBe("!");

  const options = await extension.openOptions();
  await options.getByRole("button", { name: "Remove courier.example" }).click();
  await expect.poll(() => registered(extension)).toEqual({});
  await expect.poll(() => granted(extension)).toEqual([]);
  await open.bringToFront();
  await expect.poll(() => extension.badge()).toBe("");
});

test("marks on links and automatic checking are turned on and off apart", async ({ check, extension }) => {
  await extension.approve(...EVERYWHERE, ...COURIER);
  const popup = await check(HOAX, "http://www.courier.example/water");
  await popup.getByLabel("Mark doubtful links on courier.example").check();
  await expect.poll(() => registered(extension)).toEqual({ links: COURIER });

  const options = await extension.openOptions();
  await options.getByLabel("Check every site").check();
  await expect.poll(() => registered(extension)).toEqual({ automatic: EVERYWHERE, links: COURIER });
  await options.getByLabel("Check every site").uncheck();
  await expect.poll(() => registered(extension)).toEqual({ links: COURIER });
  expect(await options.evaluate((origins) => chrome.permissions.contains({ origins }), COURIER)).toBe(true);
  await options.getByRole("button", { name: "Remove courier.example" }).click();
  await expect.poll(() => granted(extension)).toEqual([]);
});

test("a permission taken away in the browser unticks the box", async ({ extension }) => {
  await extension.approve(...EVERYWHERE);
  const options = await extension.openOptions();
  await options.getByLabel("Check every site").check();
  await expect.poll(() => registered(extension)).toHaveProperty("automatic");
  await options.evaluate((origins) => chrome.permissions.remove({ origins }), EVERYWHERE);
  await expect(options.getByLabel("Check every site")).not.toBeChecked();
  await expect.poll(() => registered(extension)).toEqual({});
});

test("a site granted to 0.2.0 is still checked after the update, under its own name", async ({ site }, info) => {
  // 0.2.0 left nothing but the browser's permission, so an extension without code stands for it.
  const folder = info.outputPath("extension");
  cpSync(join(BUILT, "chrome"), folder, { recursive: true });
  const manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
  writeFileSync(join(folder, "manifest.json"), JSON.stringify({ ...manifest, version: "0.2.0" }));
  writeFileSync(join(folder, "background.js"), "");
  const context = await launchChromium(site);
  const session = await context.browser().newBrowserCDPSession();
  const extension = Object.assign(new Extension(), { context, session });
  async function load() {
    const loading = [session.send("Extensions.loadUnpacked", { path: folder }), context.waitForEvent("serviceworker")];
    [{ id: extension.id }, extension.worker] = await Promise.all(loading);
  }
  await load();
  const origins = ["http://www.courier.example/*"];
  await extension.approve(...origins);
  const blank = await context.newPage();
  await blank.goto(`chrome-extension://${extension.id}/LICENSE.txt`);
  expect(await blank.evaluate((origins) => chrome.permissions.request({ origins }), origins)).toBe(true);

  cpSync(join(BUILT, "chrome"), folder, { recursive: true });
  writeFileSync(join(folder, "manifest.json"), JSON.stringify({ ...manifest, version: "99" }));
  await load();
  await expect.poll(() => registered(extension)).toEqual({ automatic: origins });
  const page = await context.newPage();
  await page.goto(site.serve(HOAX, "http://www.courier.example/water"));
  await expect.poll(() => extension.badge()).toBe("!");
  const box = (await extension.click(page)).getByLabel("Check www.courier.example automatically");
  await expect(box).toBeChecked();
  await box.click();
  await expect.poll(() => granted(extension)).toEqual([]);
  await context.close();
});

test("a server saved without https is kept and is sent nothing, and the reader is told why", async ({
  check,
  extension,
  site,
}) => {
  await extension.store({ server: { address: "http://home.example:8765/", token: "secret" } });
  const popup = await check(UNSCORED.teaser);
  await popup.getByRole("button", { name: "Ask my server" }).click();
  await expectReason(popup, "server_http");

  const options = await extension.openOptions();
  await expect(options.locator("#server-status")).toContainText("The server needs https");
  await expect(options.getByLabel("Token")).toHaveValue("secret");
  await options.getByRole("button", { name: "Save and test" }).click();
  await expect(options.locator("#server-status")).toContainText("Not saved");
  await options.reload();
  await expect(options.locator("#address")).toHaveValue("http://home.example:8765/");
  expect(site.requests.filter(({ url }) => url.includes("home.example"))).toEqual([]);
});

test("a server forgotten during its test stays forgotten, and the page says so", async ({ extension, site }) => {
  const asked = new Promise((resolve) => site.serve((request, response) => resolve(response), "/slow/v1/classify"));
  const options = await extension.openOptions();
  await options.locator("#address").fill(`${site.origin}/slow/`);
  await options.getByLabel("When I ask").check();
  await options.getByRole("button", { name: "Save and test" }).click();
  const response = await asked;
  await options.getByRole("button", { name: "Forget this server" }).click();
  await expect(options.locator("#server-status")).toContainText("No server is set");
  await Promise.all([options.waitForEvent("requestfailed"), response.writeHead(403).end()]);
  await options.evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)));
  await expect(options.locator("#server-status")).toContainText("No server is set");
  await options.reload();
  await expect(options.locator("#address")).toHaveValue("");
});
