import { join } from "node:path";

import { BUILT } from "./support/build.js";
import { Firefox, FIREFOX } from "./support/firefox.js";
import { expect, test } from "./support/fixtures.js";
import { articlePage, ARTICLES, paywalled, UNSCORED } from "./support/pages.js";

test.skip(!FIREFOX && !process.env.CI, "needs Firefox on PATH, or in the FIREFOX variable");
test.setTimeout(120_000);

let firefox;
let button;

const shown = () => firefox.inPopup(() => ({ ...document.querySelector("[data-verdict]")?.dataset }));
const badge = () =>
  firefox.run("chrome", (selector) => document.querySelector(selector).getAttribute("badge") ?? "", button);
const painted = () => firefox.run("content", () => CSS.highlights.get("snifftest-away")?.size ?? 0);

async function open(url) {
  await firefox.inPopup(() => window.close());
  await expect.poll(shown).toBeNull();
  await firefox.open(url);
}

test.beforeAll(async ({ site }, info) => {
  info.setTimeout(120_000);
  firefox = await Firefox.start(info.outputPath("profile"), site);
  const id = await firefox.send("Addon:Install", { path: join(BUILT, "snifftest-firefox.zip"), temporary: true });
  const widget = `${id.replace(/[^\w-]/g, "_")}-browser-action`;
  await firefox.run("chrome", (name) => window.CustomizableUI.addWidgetToArea(name, "nav-bar"), widget);
  button = `#${widget} .unified-extensions-item-action-button`;
});

test.afterAll(() => firefox?.stop());

test("in Firefox, a toolbar click gives the verdict, the highlights and a badge that clears", async ({ site }) => {
  await open(site.serve(articlePage(ARTICLES.unreliable)));
  await firefox.press(button);
  await expect.poll(shown).toEqual({ verdict: "unreliable" });
  await expect.poll(badge).toBe("!");
  await expect.poll(painted).toBeGreaterThan(0);
  await firefox.run("content", () => history.pushState(null, "", "/another-story"));
  await expect.poll(badge).toBe("");
});

test("in Firefox, the keyboard shortcut checks the page", async ({ site }) => {
  await open(site.serve(UNSCORED.teaser));
  await firefox.send("Marionette:SetContext", { value: "chrome" });
  const [ALT, SHIFT] = ["\uE00A", "\uE008"];
  const actions = ["keyDown", "keyUp"].flatMap((type) => [ALT, SHIFT, "k"].map((value) => ({ type, value })));
  await firefox.send("WebDriver:PerformActions", { actions: [{ type: "key", id: "keyboard", actions }] });
  await expect.poll(shown).toEqual({ verdict: "unscored", reason: "teaser" });
});

test("in Firefox, the context menu checks the selected text", async ({ site }) => {
  await open(site.serve(articlePage(ARTICLES.unreliable)));
  const origin = await firefox.run("content", () => {
    getSelection().selectAllChildren(document.querySelector("article"));
    return document.querySelector("h1");
  });
  const actions = [
    { type: "pointerMove", origin, x: -100, y: -10 },
    ...["pointerDown", "pointerUp"].map((type) => ({ type, button: 2 })),
  ];
  await firefox.send("WebDriver:PerformActions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  const choose = () => {
    const menu = document.querySelector("#contentAreaContextMenu");
    const item = menu.querySelector('[label="Sniff Test the selected text"]');
    if (item && menu.state === "open") menu.activateItem(item);
    else return false;
    return true;
  };
  await expect.poll(() => firefox.run("chrome", choose)).toBe(true);
  await expect.poll(shown).toEqual({ verdict: "unreliable" });
  expect(await firefox.inPopup(() => document.querySelector(".headline").textContent)).toBe("The text you selected");
});

test("in Firefox, a teaser goes to the real server", async ({ server, site }) => {
  const url = site.serve(paywalled);
  await open(url);
  await firefox.press(button);
  await expect.poll(shown).toEqual({ verdict: "unscored", reason: "teaser" });
  await firefox.inPopup(
    (address) => window.browser.storage.local.set({ server: { address, token: "" } }),
    server.address,
  );
  await open(url);
  await firefox.press(button);
  await expect.poll(shown).toEqual({ verdict: "unscored", reason: "teaser" });
  await firefox.inPopup(() => document.querySelector(".actions button:last-of-type").click());
  await expect.poll(shown).toEqual({ verdict: "reliable" });
});
