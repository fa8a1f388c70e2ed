import { expect, expectAccessible, expectReason, expectVerdict, test } from "./support/fixtures.js";
import { articlePage, ARTICLES } from "./support/pages.js";
import { startServer } from "./support/programs.js";

const box = (page) => page.getByLabel("A link, or the text");
const submit = (page) => page.getByRole("button", { name: "Check", exact: true }).click();

test("pasted text gets a verdict with its evidence marked, under the server's content policy", async ({
  page,
  server,
}) => {
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  const response = await page.goto(server.address);
  expect(response.headers()["content-security-policy"]).not.toContain("unsafe");
  const text = `🚨🚨 <img src=x> ${ARTICLES.unreliable.text}`;
  await box(page).fill(text);
  await page.getByLabel("Headline").fill(ARTICLES.unreliable.title);
  await submit(page);

  await expectVerdict(page, "unreliable");
  await expect(page.locator("article p")).toHaveText(text);
  const quotes = await page.locator(".quote").allTextContents();
  expect((await page.locator("article mark").allTextContents()).sort()).toEqual(quotes.toSorted());
  await page.locator(".evidence button").first().click();
  await expect(page.locator("mark:focus")).toHaveText(quotes[0]);
  expect(complaints).toEqual([]);
  await expectAccessible(page);
});

test("a link is fetched on Enter, and a dead one gets the server's message", async ({ page, server, site }) => {
  await page.goto(server.address);
  await box(page).fill(site.serve(articlePage(ARTICLES.satire)));
  await box(page).press("Enter");
  await expectVerdict(page, "satire");
  await expect(page.locator("article h2")).toHaveText(ARTICLES.satire.title);

  await box(page).fill(`${site.origin}/gone`);
  await submit(page);
  await expectReason(page, "page_not_found");
  await expect(page.locator("article")).toBeHidden();

  await box(page).fill("Just a few words.");
  await submit(page);
  await expectReason(page, "too_short");
});

test("it asks for the token when the server has one", async ({ page }) => {
  const token = "correct-horse-battery-staple";
  const server = await startServer("--token", token);
  try {
    await page.goto(server.address);
    await box(page).fill(ARTICLES.unreliable.text);
    await submit(page);
    await expect(page.getByLabel("Server token")).toBeFocused();
    await page.keyboard.type(`${token}\n`);
    await expectVerdict(page, "unreliable");
  } finally {
    await server.stop();
  }
});
