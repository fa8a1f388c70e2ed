/** What the tests share: one site, one browser with the extension, and one real server. */

import { join } from "node:path";

import { test as base, expect } from "@playwright/test";
import axe from "axe-core";

import { BUILT } from "./build.js";
import { Extension, launchChromium } from "./chromium.js";
import { startServer } from "./programs.js";
import { Site } from "./site.js";

export { expect };

const once = (fixture) => [fixture, { scope: "worker" }];

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: once(async ({}, use) => {
    const site = await Site.start();
    await use(site);
    site.stop();
  }),

  // eslint-disable-next-line no-empty-pattern
  server: once(async ({}, use) => {
    const server = await startServer();
    await use(server);
    await server.stop();
  }),

  installed: once(async ({ site }, use) => {
    const context = await launchChromium(site);
    await use(await Extension.install(context, join(BUILT, "chrome")));
    await context.close();
  }),

  /** The extension with default settings. */
  extension: async ({ installed, site }, use) => {
    site.requests.length = 0;
    await use(installed);
    await installed.closePopup();
    await installed.worker.evaluate(async () => {
      await chrome.storage.local.clear();
      await chrome.permissions.remove({ origins: (await chrome.permissions.getAll()).origins });
    });
    await Promise.all(
      installed.context
        .pages()
        .slice(1)
        .map((page) => page.close()),
    );
  },

  page: async ({ extension }, use) => use(await extension.context.newPage()),

  /** Opens some HTML in the tab, clicks the toolbar button and returns the popup. */
  check: async ({ extension, page, site }, use) => {
    await use(async (html, address) => {
      await extension.closePopup();
      await page.goto(site.serve(html, address));
      const popup = await extension.click(page);
      await popup.locator("[data-verdict]").waitFor();
      return popup;
    });
  },
});

export async function expectVerdict(view, verdict) {
  await expect(view.locator("[data-verdict]")).toHaveAttribute("data-verdict", verdict);
}

export async function expectReason(view, reason) {
  await expect(view.locator('[data-verdict="unscored"]')).toHaveAttribute("data-reason", reason);
}

export async function expectAccessible(view) {
  await view.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"]) {
    await view.emulateMedia({ colorScheme });
    const { violations } = await view.evaluate(() => globalThis.axe.run({ preload: false }));
    expect(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      colorScheme,
    ).toEqual([]);
  }
}
