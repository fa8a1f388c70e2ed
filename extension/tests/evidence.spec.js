import { expect, expectReason, expectVerdict, highlighted, test } from "./support/fixtures.js";
import { articlePage, ARTICLES, page as pageOf } from "./support/pages.js";

const quotes = async (popup, side) => (await popup.locator(`.evidence.${side} .quote`).allTextContents()).sort();

test("the evidence is highlighted, through emoji, inline markup and odd spacing, and the DOM is untouched", async ({
  extension,
  page,
  site,
}) => {
  const { title, paragraphs } = ARTICLES.unreliable;
  const tangled = paragraphs.map((text) => `<p>\n 🚨🚨 ${text.replaceAll(" the ", "\n  <em>the</em>&nbsp; ")}</p>`);
  await page.goto(site.serve(pageOf(`<article><h1> ${title}</h1>${tangled.join("")}</article>`)));
  await page.evaluate(() => {
    globalThis.changes = 0;
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver(() => globalThis.changes++).observe(document, everything);
  });

  const popup = await extension.click(page);
  await expectVerdict(popup, "unreliable");
  expect((await quotes(popup, "away")).length).toBeGreaterThan(0);
  for (const side of ["away", "toward"]) {
    await expect.poll(async () => (await highlighted(page, side)).sort()).toEqual(await quotes(popup, side));
  }
  const paint = () => getComputedStyle(document.querySelector("p"), "::highlight(snifftest-away)").textDecorationStyle;
  await expect.poll(() => page.evaluate(paint)).toBe("wavy");
  expect(await page.evaluate(() => globalThis.changes)).toBe(0);
});

test("a click on evidence shows it whole, and scrolls the article to it", async ({ check, page }) => {
  const popup = await check(`${articlePage(ARTICLES.reliable)}<style>h1, p { margin-top: 1500px }</style>`);
  const last = popup.locator(".evidence button").last();
  await last.click();
  expect(await last.locator(".quote").evaluate((quote) => getComputedStyle(quote).webkitLineClamp)).toBe("none");
  await expect.poll(() => highlighted(page, "current")).toEqual([await last.textContent()]);
  const isInView = await page.evaluate(() => {
    const { top, bottom } = [...CSS.highlights.get("snifftest-current")][0].getBoundingClientRect();
    return top > 0 && bottom < innerHeight;
  });
  expect(isInView).toBe(true);
});

test("the context menu checks the selected text alone", async ({ extension, page, site }) => {
  const { paragraphs, text } = ARTICLES.unreliable;
  const letter = `<section id="letter"><p>A reader writes: ${paragraphs.join("</p><p>")}</p></section>`;
  await page.goto(site.serve(articlePage(ARTICLES.reliable, letter)));
  await page.evaluate(() => {
    const { firstChild, lastChild } = document.querySelector("#letter");
    getSelection().setBaseAndExtent(firstChild.firstChild, "A reader writes: ".length, lastChild, 1);
  });

  const popup = await extension.clickMenu(page, { menuItemId: "selection", selectionText: text });
  await expectVerdict(popup, "unreliable");
  await expect(popup.locator(".headline")).toHaveText("The text you selected");
  await expect.poll(async () => (await highlighted(page, "away")).sort()).toEqual(await quotes(popup, "away"));
});

test("a selection that the page script cannot reach is checked from the menu's copy", async ({ extension, page }) => {
  await page.goto("chrome://version");
  const select = (selectionText) => extension.clickMenu(page, { menuItemId: "selection", selectionText });
  await expectVerdict(await select(ARTICLES.unreliable.text), "unreliable");
  await expectReason(await select("Two words"), "too_short");
});
