import { join } from "node:path";

import { BUILT } from "./support/build.js";
import { Extension, launchChromium } from "./support/chromium.js";
import { expect, expectAccessible, expectReason, expectVerdict, test } from "./support/fixtures.js";
import { articlePage, ARTICLES, PDF, UNSCORED } from "./support/pages.js";

const COURIER = "http://courier.example/";
const rated = (rating) => ({ ratingLists: [{ name: "My list", entries: { "courier.example": [["", rating]] } }] });
const badgeColour = (extension) =>
  extension.worker.evaluate(async () => {
    const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
    const [red, green, blue] = await chrome.action.getBadgeBackgroundColor({ tabId: tab.id });
    return green > 1.2 * Math.max(red, blue) ? "green" : "other";
  });

for (const [rating, verdict, advice, words, badge] of [
  [null, "reliable", "none", "No warning signs in the writing", "–"],
  [null, "unreliable", "warning", "reads like unreliable content", "!"],
  [null, "satire", "satire", "reads like satire", "HA"],
  ["unreliable", "reliable", "warning", "listed as unreliable by My list", "!"],
  ["credible", "reliable", "credible", "listed as credible by My list", "✓"],
  ["credible", "unreliable", "caution", "has a good record, but", "?"],
]) {
  test(`${verdict} writing from an outlet rated ${rating} leads with “${words}”`, async ({ check, extension }) => {
    const { title, text } = ARTICLES[verdict];
    if (rating) await extension.store(rated(rating));
    const popup = await check(articlePage(ARTICLES[verdict]), COURIER);

    await expectVerdict(popup, verdict);
    await expect(popup.locator("[data-advice]")).toHaveAttribute("data-advice", advice);
    await expect(popup.locator(".headline")).toHaveText(title);
    await expect(popup.getByRole("heading", { level: 2 }).first()).toContainText(words);
    const search = await popup.getByRole("link", { name: "Search fact-checks" }).getAttribute("href");
    expect(decodeURIComponent(search)).toContain(title);
    await expect.poll(() => extension.badge()).toBe(badge);
    expect(await badgeColour(extension)).toBe(advice === "credible" ? "green" : "other");
    await popup.getByText("What was read").click();
    await expect.poll(() => popup.locator(".read .text").textContent()).toBe(text);
    if (!rating) await expectAccessible(popup);
  });
}

test("the outlet's advice leads where the writing gets no verdict", async ({ check, extension }) => {
  await extension.store(rated("unreliable"));
  for (const [reason, content] of Object.entries({ ...UNSCORED, pdf: PDF })) {
    const popup = await check(content, `${COURIER}page.${reason}`);
    await expectReason(popup, reason);
    await expect(popup.getByRole("heading", { level: 2 }).first()).toContainText("listed as unreliable");
    await expect.poll(() => extension.badge()).toBe("!");
  }
});

test("the outlet is the address that was reached, not the one that was asked for or claimed", async ({
  extension,
  page,
  site,
}) => {
  await extension.store(rated("credible"));
  const claims = `<link rel="canonical" href="${COURIER}"><meta property="og:url" content="${COURIER}"><base href="${COURIER}">`;
  const Location = site.serve(articlePage(ARTICLES.reliable, claims), "http://other.example/");
  await page.goto(site.serve((request, response) => response.writeHead(302, { Location }).end(), COURIER));
  const popup = await extension.click(page);
  await expect(popup.locator("[data-advice]")).toHaveAttribute("data-advice", "none");
  await expect(popup.locator(".outlet")).toContainText("other.example");
});

test("a change to the lists reaches the open popup, and the badges of other tabs", async ({
  check,
  extension,
  page,
}) => {
  await check(articlePage(ARTICLES.reliable), COURIER);
  const other = await extension.context.newPage();
  await other.goto(`${COURIER}?again`);
  const popup = await extension.click(other);
  await expectVerdict(popup, "reliable");
  await extension.store(rated("unreliable"));
  await expect(popup.locator("[data-advice]")).toHaveAttribute("data-advice", "warning");
  await extension.closePopup();
  await page.bringToFront();
  await expect.poll(() => extension.badge()).toBe("!");
});

test("a second click shows the kept result without the model", async ({ check, extension, page }) => {
  const hasModel = (popup) => popup.evaluate(() => "_tfengine" in globalThis);
  expect(await hasModel(await check(articlePage(ARTICLES.unreliable)))).toBe(true);
  await expect.poll(() => extension.badge()).toBe("!");
  const popup = await extension.click(page);
  await expectVerdict(popup, "unreliable");
  expect(await hasModel(popup)).toBe(false);
});

test("news of a check that found nothing new leaves the popup as it is", async ({ check, extension }) => {
  const popup = await check(articlePage(ARTICLES.unreliable));
  const result = await popup.locator("[data-verdict]").elementHandle();
  await expect.poll(() => extension.badge()).toBe("!");
  await extension.worker.evaluate(async () => {
    const [{ id: tabId }] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
    await chrome.action.setBadgeText({ tabId, text: "" });
    chrome.runtime.sendMessage({ followed: tabId }).catch(() => {});
  });
  await expect.poll(() => extension.badge()).toBe("!");
  expect(await result.evaluate(({ isConnected }) => isConnected)).toBe(true);
});

test("the advice comes before the signs, which then neither move it nor belie it", async ({ site }) => {
  const context = await launchChromium(site);
  const extension = await Extension.install(context, join(BUILT, "chrome"));
  const page = await context.newPage();
  // The signs wait for a frame to be drawn.
  await context.addInitScript(() => (globalThis.requestAnimationFrame = (draw) => (globalThis.draw = draw)));
  for (const [verdict, early, late] of [
    ["unreliable", "reads like unreliable content", "reads like unreliable content"],
    ["reliable", "No warning so far", "No warning signs in the writing"],
  ]) {
    await page.goto(site.serve(articlePage(ARTICLES[verdict])));
    const popup = await extension.click(page);
    await expect(popup.locator("[aria-busy] h2")).toContainText(early);
    const place = await popup.locator(".card").boundingBox();
    await popup.evaluate(() => globalThis.draw());
    await expect(popup.locator("[data-verdict] h2")).toContainText(late);
    expect(await popup.locator(".card").boundingBox()).toEqual(place);
  }
  await context.close();
});

test("a selection that no page script can reach is checked from the menu's copy", async ({ extension, page }) => {
  await page.goto("chrome://version");
  const select = (selectionText) => extension.clickMenu(page, { menuItemId: "selection", selectionText });
  await expectVerdict(await select(ARTICLES.unreliable.text), "unreliable");
  await expectReason(await select("Two words"), "too_short");
});

for (const [reason, html] of Object.entries(UNSCORED)) {
  test(`${reason} gets a message and a next step, and no verdict`, async ({ check, extension }) => {
    const popup = await check(html);
    await expectReason(popup, reason);
    await expect(popup.locator("#view > .actions > :visible").first()).toBeVisible();
    expect(await extension.badge()).toBe("");
    await expectAccessible(popup);
  });
}

test("a browser page is named as such", async ({ extension, page }) => {
  await page.goto("chrome://version");
  await expectReason(await extension.click(page), "browser_page");
});

test("“Check anyway” works by keyboard, and gives a verdict on what there is, which stays", async ({
  check,
  extension,
  page,
}) => {
  const product = '<meta property="og:type" content="product">';
  const popup = await check(articlePage({ ...ARTICLES.unreliable, title: "Water filter" }) + product);
  await expectReason(popup, "not_article");
  await popup.getByRole("button", { name: "Check anyway" }).press("Enter");
  await expectVerdict(popup, "unreliable");
  await expect(popup.locator("#view")).toBeFocused();
  await expect(popup.getByText("may not be a whole article")).toBeVisible();
  await expectVerdict(await extension.click(page), "unreliable");
});

test("a story in another script is not in English, rather than not an article", async ({ check }) => {
  for (const sentence of ["市议会周二决定修复港口大桥。", "नगर परिषद ने पुल की मरम्मत को मंज़ूरी दी। "]) {
    const paragraphs = [1, 2, 3, 4].map((number) => `${number} ${sentence.repeat(4)}`);
    await expectReason(await check(articlePage({ title: sentence, paragraphs })), "not_english");
  }
});

test("markup in a page's text stays text", async ({ check }) => {
  const title = "<img src=x onerror=alert(1)> <b>Council</b> approves the plan";
  const popup = await check(articlePage({ ...ARTICLES.reliable, title }));
  await expect(popup.locator(".headline")).toHaveText(title);
  await expect(popup.locator("main img, .headline b")).toHaveCount(0);
});

test("the badge belongs to its tab, and clears on navigation", async ({ check, extension, page, site }) => {
  await check(articlePage(ARTICLES.unreliable));
  await expect.poll(() => extension.badge()).toBe("!");
  await extension.closePopup();
  await extension.context.newPage();
  await expect.poll(() => extension.badge()).toBe("");
  await page.bringToFront();
  await expect.poll(() => extension.badge()).toBe("!");
  await page.goto(site.serve(UNSCORED.not_article));
  await expect.poll(() => extension.badge()).toBe("");
});

test("the keyboard shortcut is bound to the toolbar button", async ({ extension }) => {
  const commands = await extension.worker.evaluate(() => chrome.commands.getAll());
  expect(commands).toMatchObject([{ name: "_execute_action", shortcut: expect.stringMatching(/K$/) }]);
});
