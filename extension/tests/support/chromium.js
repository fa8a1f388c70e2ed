/** Real Chromium with an unpacked extension, and the real gesture on its toolbar button. */

import { chromium, expect } from "@playwright/test";

import { findProgram } from "./programs.js";

// A popup starts life as a target of type "other", which Playwright otherwise ignores.
process.env.PW_CHROMIUM_ATTACH_TO_OTHER = "1";

export const CHROMIUM = findProgram("CHROMIUM", "chromium", "google-chrome") ?? chromium.executablePath();

export function launchChromium(site, options = {}) {
  return chromium.launchPersistentContext("", {
    executablePath: CHROMIUM,
    viewport: null,
    colorScheme: null,
    ignoreDefaultArgs: ["--disable-extensions", "--disable-back-forward-cache"],
    ...options,
    args: [
      "--enable-unsafe-extension-debugging",
      "--window-size=1280,900",
      // A popup is cut to fit the screen, which is small by default.
      "--screen-info={2600x2000}",
      `--proxy-server=${site.origin}`,
      ...(options.args ?? []),
    ],
  });
}

export class Extension {
  static async install(context, path, { keepWelcome = false } = {}) {
    const session = await context.browser().newBrowserCDPSession();
    const started = context.waitForEvent("serviceworker");
    const welcome = context.waitForEvent("page");
    const { id } = await session.send("Extensions.loadUnpacked", { path });
    if (!keepWelcome) await (await welcome).close();
    return Object.assign(new Extension(), { context, session, id, worker: await started, welcome: await welcome });
  }

  /** Clicks the toolbar button over a page, and returns the popup. */
  async click(page, address) {
    await this.closePopup();
    await page.bringToFront();
    let targetId;
    // The page may be changing its address.
    await expect(async () => {
      const { targetInfos } = await this.session.send("Target.getTargets", { filter: [{ type: "tab" }] });
      ({ targetId } = targetInfos.find((target) => target.url === (address ?? page.url())));
    }).toPass({ timeout: 15_000 });
    return this.#popupAfter(() => this.session.send("Extensions.triggerAction", { id: this.id, targetId }));
  }

  /** A headless browser draws no context menu, so this sends the event that a click on one sends. */
  async clickMenu(page, click, inFrame = false) {
    // Like a menu click, a toolbar click grants access to the tab.
    await (await this.click(page)).locator("[data-verdict]").waitFor();
    await this.closePopup();
    return this.#popupAfter(() =>
      this.worker.evaluate(
        async ([info, isFramed]) => {
          const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
          const target = { tabId: tab.id, allFrames: true };
          const frames = isFramed ? await chrome.scripting.executeScript({ target, func: () => 0 }) : [];
          chrome.contextMenus.onClicked.dispatch({ frameId: frames.at(-1)?.frameId ?? 0, ...info }, tab);
        },
        [click, inFrame],
      ),
    );
  }

  async closePopup() {
    if (!this.popup || this.popup.isClosed()) return;
    await Promise.all([this.popup.waitForEvent("close"), this.popup.evaluate(() => setTimeout(close)).catch(() => {})]);
  }

  async openOptions() {
    const page = await this.context.newPage();
    await page.goto(`chrome-extension://${this.id}/options.html`);
    return page;
  }

  /** The badge of the tab in front. */
  badge() {
    return this.worker.evaluate(async () => {
      const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
      return chrome.action.getBadgeText({ tabId: tab.id });
    });
  }

  /** What the page script reads in the tab in front, which must have been clicked on. */
  reading() {
    return this.worker.evaluate(async () => {
      const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
      const func = () => globalThis.sniffTest.look().reading;
      return (await chrome.scripting.executeScript({ target: { tabId: tab.id }, func }))[0].result;
    });
  }

  store(settings) {
    return this.worker.evaluate((values) => chrome.storage.local.set(values), settings);
  }

  /** Answers the browser's permission prompt in advance, since nothing can press it in a headless browser. */
  async approve(...patterns) {
    const page = await this.context.newPage();
    await page.goto("chrome://extensions");
    for (const pattern of patterns) {
      await page.evaluate(([id, host]) => chrome.developerPrivate.addHostPermission(id, host), [this.id, pattern]);
    }
    await page.close();
  }

  async #popupAfter(gesture) {
    [this.popup] = await Promise.all([this.context.waitForEvent("page"), gesture()]);
    return this.popup;
  }
}
