import { expect, expectAccessible, expectReason, expectVerdict, test } from "./support/fixtures.js";
import { articlePage, ARTICLES } from "./support/pages.js";
import { startServer } from "./support/programs.js";
import { madeResult } from "./support/results.js";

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
  expect(new Set(await page.locator("article mark").allTextContents())).toEqual(new Set(quotes));
  await page.locator(".sign summary").first().click();
  await page.locator(".sign button").first().click();
  await expect(page.locator("mark:focus")).toHaveText(quotes[0]);
  expect(complaints).toEqual([]);
  await expectAccessible(page);
});

test("a link is fetched on Enter, and a dead one gets the server's message", async ({ page, server, site }) => {
  await page.goto(server.address);
  await box(page).fill(`Have you seen this? <${site.serve(articlePage(ARTICLES.satire))}>`);
  await box(page).press("Enter");
  await expectVerdict(page, "satire");
  await expect(page.locator("article h2")).toHaveText(ARTICLES.satire.title);
  expect(await page.locator("article p").innerText()).toContain("\n\n");

  await box(page).fill(`${site.origin}/gone`);
  await submit(page);
  await expectReason(page, "page_not_found");
  await expect(page.locator("article")).toBeHidden();

  await box(page).fill("Just a few words.");
  await submit(page);
  await expectReason(page, "too_short");
});

test("a headline goes with its text, and reaches the fact-check search whole", async ({ page, server }) => {
  await page.goto(server.address);
  await box(page).fill(ARTICLES.unreliable.text);
  await page.getByLabel("Headline").fill("Mayor (D) hid it");
  await submit(page);
  await expect(page.getByRole("link", { name: "Search fact-checks" })).toHaveAttribute("href", /Mayor%20%28D%29%20hid/);

  await box(page).fill("");
  await box(page).fill(ARTICLES.reliable.text);
  const [request] = await Promise.all([page.waitForRequest("**/classify"), submit(page)]);
  expect(request.postDataJSON().title).toBe("");
});

test("signs open to their words, and an outlet's advice outlasts a failed fetch", async ({ page, server }) => {
  const listing = { name: "<b>us</b>", says: "low", date: "2026", standing: "unreliable", dispute: "javascript:0" };
  const outlet = { site: "courier.example", standing: "unreliable", imitates: null, lists: [listing] };
  const answerWith = async (answer) => {
    await page.route("**/classify", (route) => route.fulfill(answer));
    await submit(page);
  };
  await page.goto(server.address);
  await box(page).fill("🚨 They lie to us.   ".repeat(3));
  const result = madeResult({
    verdict: "reliable",
    outlet,
    declared: ["opinion"],
    signs: ["sourced", "loaded", "loaded"],
  });
  await answerWith({ json: { ...result, caveats: ["too_long"] } });
  await expect(page.locator(".card h2")).toHaveText("This site is listed as unreliable by <b>us</b>");
  await expect(page.locator(".listing a")).toHaveCount(0);
  await expect(page.locator(".caveat")).toContainText("only the start");
  await expect(page.locator(".declared")).toContainText("Marked as opinion");
  await expect(page.locator(".writing b")).toHaveText([
    "Some warning signs in the writing",
    "Insults and loaded words (2)",
    "Names its sources (1)",
  ]);
  await expect(page.locator(".quote mark")).toHaveText(["lie", "lie", "lie"]);

  await answerWith({
    status: 502,
    json: { error: { code: "blocked", message: "No robots." }, advice: "warning", ground: "outlet", outlet },
  });
  await expectReason(page, "blocked");
  await expect(page.locator('[data-advice="warning"] .writing')).toContainText("No robots.");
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
