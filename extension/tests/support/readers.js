/** One reader's hands and eyes, in Chromium and in Firefox, so that a case can be written once for both. */

import { join } from "node:path";

import { BUILT } from "./build.js";
import { Firefox, FIREFOX } from "./firefox.js";
import { expect, test as base } from "./fixtures.js";

export { expect };

const ALL_SITES = ["http://*/*", "https://*/*"];

class Reader {
  /** The popup's `data-` attributes and headline. Null while it is closed. */
  shown() {
    return this.inPopup(() => ({
      ...document.querySelector("[data-verdict]")?.dataset,
      headline: document.querySelector(".headline")?.textContent ?? "",
    }));
  }

  expectShown(expected) {
    return expect.poll(() => this.shown(), { intervals: [50] }).toMatchObject(expected);
  }

  expectBadge(text) {
    return expect.poll(() => this.badge(), { intervals: [50] }).toBe(text);
  }

  /** Presses the popup's button with these words, once it is there. */
  press(words) {
    const press = (label) => {
      const found = [...document.querySelectorAll("button:not([hidden])")].find((one) => one.textContent === label);
      return found !== undefined && !found.click();
    };
    return expect.poll(() => this.inPopup(press, words), { intervals: [50] }).toBe(true);
  }

  /** What the popup says that it read. */
  async read() {
    await this.inPopup(() => void (document.querySelector(".read").open = true));
    const text = () => this.inPopup(() => document.querySelector(".read .text").textContent);
    await expect.poll(text, { intervals: [50] }).not.toBe("");
    return text();
  }
}

class ChromiumReader extends Reader {
  constructor(extension, page) {
    super();
    Object.assign(this, { extension, page });
  }

  async open(url) {
    await this.closePopup();
    await this.page.goto(url, { waitUntil: "commit" });
    await this.page.waitForFunction(() => document.readyState !== "loading");
  }

  click = () => this.extension.click(this.page);
  closePopup = () => this.extension.closePopup();
  badge = () => this.extension.badge();
  pressEscape = () => this.page.keyboard.press("Escape");
  inPage = (action, ...args) => this.page.evaluate(`(${action})(...${JSON.stringify(args)})`);
  inPopup = async (action, ...args) =>
    this.extension.popup.isClosed() ? null : this.extension.popup.evaluate(`(${action})(...${JSON.stringify(args)})`);

  async checkSelection({ inFrame = false } = {}) {
    const frame = this.page.frames()[inFrame ? 1 : 0];
    const selectionText = await frame.evaluate(() => String(getSelection()).replace(/\s+/g, " "));
    await this.extension.clickMenu(this.page, { menuItemId: "selection", selectionText }, inFrame);
  }

  async setAutomatic(on) {
    if (on) await this.extension.approve(...ALL_SITES);
    const options = await this.extension.openOptions();
    await options.getByLabel("Check every site").setChecked(on);
    const scripts = () => options.evaluate(() => chrome.scripting.getRegisteredContentScripts());
    await expect.poll(scripts, { intervals: [50] }).toHaveLength(on ? 1 : 0);
    await options.close();
    await this.page.bringToFront();
  }
}

class FirefoxReader extends Reader {
  static async start(profile, site) {
    const firefox = await Firefox.start(profile, site);
    const id = await firefox.send("Addon:Install", { path: join(BUILT, "snifftest-firefox.zip"), temporary: true });
    const closeWelcome = ({ gBrowser } = window) => gBrowser.tabs.length > 1 && !gBrowser.removeTab(gBrowser.tabs[1]);
    await expect.poll(() => firefox.run("chrome", closeWelcome)).toBe(true);
    const widget = `${id.replace(/[^\w-]/g, "_")}-browser-action`;
    await firefox.run("chrome", (name) => window.CustomizableUI.addWidgetToArea(name, "nav-bar"), widget);
    return Object.assign(new FirefoxReader(), {
      firefox,
      id,
      button: `#${widget} .unified-extensions-item-action-button`,
    });
  }

  /** Marionette's own way waits for the page to load, which some never do. */
  async open(url) {
    await this.closePopup();
    await this.inPage(() => void (window.isLeaving = true));
    await this.firefox.run("chrome", (address) => void window.openTrustedLinkIn(address, "current"), url);
    const isParsed = () =>
      this.inPage(
        (address) => !window.isLeaving && address.startsWith(location.protocol) && document.readyState !== "loading",
        url,
      ).catch(() => false);
    // Twice, because Firefox drops a script that starts just as the document takes over the tab.
    await expect.poll(async () => (await isParsed()) && isParsed(), { intervals: [20] }).toBe(true);
  }

  async click() {
    await this.closePopup();
    await this.firefox.press(this.button);
  }

  async closePopup() {
    await this.inPopup(() => window.close());
    await expect.poll(() => this.shown(), { intervals: [20] }).toBeNull();
  }

  badge = () =>
    this.firefox.run("chrome", (button) => document.querySelector(button).getAttribute("badge") ?? "", this.button);
  inPage = (action, ...args) => this.firefox.run("content", action, ...args);
  inPopup = (action, ...args) => this.firefox.inPopup(action, ...args);
  pressEscape = () => this.pressKeys("content", "\uE00C");

  async store(settings) {
    await this.click();
    await expect.poll(() => this.shown(), { intervals: [50] }).toHaveProperty("verdict");
    await this.inPopup((json) => window.browser.storage.local.set(window.JSON.parse(json)), JSON.stringify(settings));
  }

  /** Answers the browser's permission prompt. `change` is "add" or "remove". */
  grant(change, permissions) {
    const apply = (id, verb, some) =>
      globalThis.ChromeUtils.importESModule("resource://gre/modules/ExtensionPermissions.sys.mjs").ExtensionPermissions[
        verb
      ](id, { permissions: [], origins: [], ...some }, globalThis.WebExtensionPolicy.getByID(id).extension);
    return this.firefox.run("chrome", apply, this.id, change, permissions);
  }

  async setAutomatic(on) {
    if (on) await this.store({ siteRequest: { feature: "automatic", origins: ALL_SITES } });
    await this.grant(on ? "add" : "remove", { origins: ALL_SITES });
    const scripts = (id) => globalThis.WebExtensionPolicy.getByID(id).contentScripts.length;
    await expect.poll(() => this.firefox.run("chrome", scripts, this.id), { intervals: [50] }).toBe(on ? 1 : 0);
  }

  async pressKeys(context, ...keys) {
    await this.firefox.send("Marionette:SetContext", { value: context });
    const actions = ["keyDown", "keyUp"].flatMap((type) => keys.map((value) => ({ type, value })));
    await this.firefox.send("WebDriver:PerformActions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  /** Right-clicks the first words of the selection, and chooses the extension's item. */
  async checkSelection({ inFrame = false } = {}) {
    await this.closePopup();
    const point = await this.inPage((isFramed) => {
      const frame = isFramed ? document.querySelector("iframe") : null;
      const [words] = (frame?.contentWindow ?? window).getSelection().getRangeAt(0).getClientRects();
      const { x = 0, y = 0 } = frame?.getBoundingClientRect() ?? {};
      return { x: Math.round(x + words.x + 15), y: Math.round(y + words.y + 15) };
    }, inFrame);
    const actions = [
      { type: "pointerMove", ...point },
      ...["pointerDown", "pointerUp"].map((type) => ({ type, button: 2 })),
    ];
    await this.firefox.send("WebDriver:PerformActions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    const choose = () => {
      const menu = document.querySelector("#contentAreaContextMenu");
      const item = menu.querySelector('[label="Sniff Test the selected text"]');
      return Boolean(item) && menu.state === "open" && !menu.activateItem(item);
    };
    await expect.poll(() => this.firefox.run("chrome", choose), { intervals: [50] }).toBe(true);
  }
}

const inChromium = base.extend({
  reader: ({ extension, page }, use) => use(new ChromiumReader(extension, page)),
});

export const inFirefox = base.extend({
  firefoxReader: [
    async ({ site }, use, { project }) => {
      const reader = await FirefoxReader.start(join(project.outputDir, `firefox-${process.pid}`), site);
      await use(reader);
      await reader.firefox.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  reader: ({ firefoxReader }, use) => use(firefoxReader),
});

export const LACKS_FIREFOX = [!FIREFOX && !process.env.CI, "needs Firefox on PATH, or in the FIREFOX variable"];

/** Calls `define` with each browser's `test`, whose cases get a `reader`. */
export function inBothBrowsers(define) {
  inChromium.describe("in Chromium", () => define(inChromium));
  inFirefox.describe("in Firefox", () => {
    inFirefox.skip(...LACKS_FIREFOX);
    define(inFirefox);
  });
}
