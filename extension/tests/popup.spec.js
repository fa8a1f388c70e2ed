import { expect, expectAccessible, expectReason, expectVerdict, highlighted, test } from "./support/fixtures.js";
import { articlePage, ARTICLES, PDF, UNSCORED } from "./support/pages.js";

for (const [verdict, words, badge] of [
  ["reliable", "Reads like reliable reporting", "OK"],
  ["unreliable", "Reads like unreliable content", "!"],
  ["satire", "Reads like satire", "HA"],
]) {
  test(`a toolbar click says that an article ${words.toLowerCase()}`, async ({ check, extension }) => {
    const { title } = ARTICLES[verdict];
    const popup = await check(articlePage(ARTICLES[verdict]));

    await expectVerdict(popup, verdict);
    await expect(popup.locator(".headline")).toHaveText(title);
    await expect(popup.getByRole("heading", { name: words })).toBeVisible();
    await expect(popup.getByRole("meter")).toHaveAttribute(
      "aria-valuetext",
      /Reliable .+%, Unreliable .+%, Satire .+%/,
    );
    await expect(popup.getByText("It cannot check the facts")).toBeVisible();
    const search = await popup.getByRole("link", { name: "Search fact-checks" }).getAttribute("href");
    expect(decodeURIComponent(search)).toContain(title);
    await expect.poll(() => extension.badge()).toBe(badge);
    expect(await popup.locator("main").evaluate((main) => main.scrollHeight - main.clientHeight)).toBe(0);
    await expectAccessible(popup);
  });
}

for (const [reason, html] of Object.entries(UNSCORED)) {
  test(`${reason} gets a message and a next step, and no verdict`, async ({ check, extension }) => {
    const popup = await check(html);
    await expectReason(popup, reason);
    await expect(popup.locator(".actions > *").first()).toBeVisible();
    await expect(popup.getByRole("meter")).toHaveCount(0);
    expect(await extension.badge()).toBe("");
    await expectAccessible(popup);
  });
}

test("a PDF and a browser page are named as such", async ({ check, extension, page }) => {
  await expectReason(await check(PDF, "/report.pdf"), "pdf");
  await extension.closePopup();
  await page.goto("chrome://version");
  await expectReason(await extension.click(page), "browser_page");
});

test("“Check anyway” works by keyboard, and gives a verdict on what there is", async ({ check }) => {
  const product = '<meta property="og:type" content="product">';
  const popup = await check(articlePage({ ...ARTICLES.unreliable, title: "Water filter" }) + product);
  await expectReason(popup, "not_article");
  await popup.keyboard.press("Tab");
  await popup.keyboard.press("Tab");
  await expect(popup.getByRole("button", { name: "Check anyway" })).toBeFocused();
  await popup.keyboard.press("Enter");
  await expect(popup.getByRole("meter")).toBeVisible();
  await expect(popup.locator("#view")).toBeFocused();
  await expect(popup.getByText("may not be a whole article")).toBeVisible();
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
  await expect(popup.locator("main img, main b")).toHaveCount(0);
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

test("a single-page site's navigation clears the badge and the highlights, and a jump within the page does not", async ({
  check,
  extension,
  page,
}) => {
  await check(articlePage(ARTICLES.unreliable));
  await expect.poll(() => extension.badge()).toBe("!");
  await page.evaluate(() => (location.hash = "comments"));
  expect(await highlighted(page)).not.toEqual([]);
  await page.evaluate(() => history.pushState(null, "", "/another-story"));
  await expect.poll(() => extension.badge()).toBe("");
  expect(await highlighted(page)).toEqual([]);
});

test("the keyboard shortcut is bound to the toolbar button", async ({ extension }) => {
  const commands = await extension.worker.evaluate(() => chrome.commands.getAll());
  expect(commands).toMatchObject([{ name: "_execute_action", shortcut: expect.stringMatching(/K$/) }]);
});
