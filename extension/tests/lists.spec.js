import { writeFileSync } from "node:fs";

import { expect, expectAccessible, expectVerdict, test as base } from "./support/fixtures.js";
import { LIST_FILES, listFile, standInForLists } from "./support/lists.js";
import { articlePage, ARTICLES, UNSCORED } from "./support/pages.js";

const CRED1 = LIST_FILES.find(({ id }) => id === "cred1");
const CALM = articlePage(ARTICLES.reliable);

const test = base.extend({
  answerWith: [
    async ({ extension, site }, use) => {
      await use(await standInForLists(extension.context, site));
      await extension.context.unrouteAll({ behavior: "ignoreErrors" });
    },
    { auto: true },
  ],
});

const expectAdvice = (popup, advice) => expect(popup.locator("[data-advice]")).toHaveAttribute("data-advice", advice);
const listRequests = (site) => site.requests.filter(({ url }) => url.includes("/lists/"));
const csvFile = (name, text, encoding) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text, encoding) });
const stored = (extension, key) =>
  extension.worker.evaluate(async (key) => (await chrome.storage.local.get(key))[key], key);

function shared(content) {
  return (request, response) => response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end(content);
}

async function getLists(extension) {
  const options = await extension.openOptions();
  await options.getByRole("button", { name: "Get the outlet lists" }).click();
  await expect(options.locator("#catalogue-status")).toContainText("Up to date");
  return options;
}

test("the popup offers the lists, and then warns of a listed site whatever its page", async ({ check, site }) => {
  let popup = await check(CALM, "http://news.cred1.example/bridge");
  await expectAdvice(popup, "none");
  await expect(popup.locator(".result")).not.toContainText(/%|\bOK\b/);
  await expectAccessible(popup);
  expect(listRequests(site)).toEqual([]);

  await popup.getByRole("button", { name: "Get the outlet lists" }).click();
  await expect(popup.locator(".card h2")).toHaveText("This site is listed as unreliable by CRED-1");
  await expectVerdict(popup, "reliable");
  await expect(popup.locator(".listing")).toContainText(/very low factual.*\d{4}-\d\d-\d\d/);
  await expect(popup.getByRole("link", { name: "Dispute" })).toHaveAttribute("href", /cred-1\/issues/);
  await expectAccessible(popup);

  popup = await check(UNSCORED.not_article, "http://cred1.example/");
  await expectAdvice(popup, "warning");
  await expect(popup.locator(".writing")).toContainText("This does not look like an article");
});

test("a refused offer is not made again, and fetches nothing", async ({ check, extension, site }) => {
  await (await check(CALM)).getByRole("button", { name: "No thanks" }).click();
  await expect.poll(() => stored(extension, "subscribed")).toEqual([]);
  const popup = await check(CALM, "http://courier.example/bridge");
  await expect(popup.locator(".outlet-tools")).toHaveText("Trust · Distrust");
  expect(listRequests(site)).toEqual([]);
});

test("a failed download keeps the last good copy, and the settings say why", async ({ answerWith, extension }) => {
  const sites = Array.from({ length: 10 }, (_, index) => `site${index}.example`);
  const whole = listFile(CRED1, sites);
  answerWith("cred1", whole);
  const options = await getLists(extension);
  const row = options.locator('[data-list="cred1"]');
  const good = await stored(extension, "publicLists");
  const failures = [
    ["status 404", undefined],
    ["seems to be cut short", listFile(CRED1, sites.slice(0, 3))],
    ["larger than 5 MB", whole.padEnd(5_000_001, "\n")],
    ["no longer has the column", "<!doctype html><p>Sign in to this network"],
  ];
  for (const [cause, content] of failures) {
    answerWith("cred1", content);
    await options.getByRole("button", { name: "Update now" }).click();
    await expect(row.locator(".problem")).toContainText(new RegExp(`${cause}.*is still used`));
    await expect(options.locator("#catalogue-status")).toContainText("1 of 7");
    expect(await stored(extension, "publicLists")).toEqual(good);
  }
  await expectAccessible(options);

  answerWith("cred1", whole);
  await options.getByRole("button", { name: "Update now" }).click();
  await expect(row.locator(".problem")).toBeHidden();
  await row.getByRole("checkbox").uncheck();
  await expect.poll(() => stored(extension, "publicLists")).toEqual(good.filter(({ id }) => id !== "cred1"));
});

test("the daily alarm refreshes the lists that are a week old, and no others", async ({ extension, site }) => {
  await getLists(extension);
  const lists = await stored(extension, "publicLists");
  const daysAgo = (days) => new Date(Date.now() - days * 864e5).toISOString().slice(0, 10);
  const aged = lists.map((list) => ({ ...list, date: daysAgo(list.id === "cred1" ? 7 : 5) }));
  await extension.store({ publicLists: aged });
  site.requests.length = 0;
  await extension.worker.evaluate(async () => chrome.alarms.onAlarm.dispatch(await chrome.alarms.get("lists")));
  await expect.poll(() => stored(extension, "publicLists")).not.toEqual(aged);
  expect(listRequests(site).map(({ url }) => url.split("/").at(-1))).toEqual(["cred1_current.csv"]);
  expect(await extension.worker.evaluate(() => chrome.alarms.get("lists"))).toMatchObject({ periodInMinutes: 1440 });
});

test("the reader's list wins over the public ones, and a click wins over both", async ({ check, extension }) => {
  const options = await getLists(extension);
  const csv = "\uFEFFdomain,rating\ncred1.example,Satire\nother.example,<i>Très</i> odd";
  await options.getByLabel("Add a list").setInputFiles(csvFile("Press watch.csv", csv, "utf16le"));
  await expect(options.locator("#ratings-status")).toContainText(/Imported 2 ratings.*no advice: “<i>Très<\/i> odd”/);

  const popup = await check(CALM, "http://cred1.example/bridge");
  await expect(popup.locator(".card h2")).toHaveText("This site is listed as satire by Press watch");
  await popup.getByRole("button", { name: "Trust cred1.example", exact: true }).click();
  await expectAdvice(popup, "credible");
  await expect(options.locator("#lists")).toContainText("cred1.example trusted");
  await popup.getByRole("button", { name: "Undo your choice" }).click();
  await expectAdvice(popup, "satire");
  await extension.closePopup();

  await options
    .getByLabel("Add a list")
    .setInputFiles(csvFile("Press watch.csv", "domain,rating\na.example,Très bas", "latin1"));
  await expect(options.locator("#ratings-status")).toContainText("Row 2 is not in UTF-8");
  await expect(options.locator("#lists li")).toContainText("2 ratings");
  await options.getByRole("button", { name: "Remove Press watch" }).click();
  await expect(options.locator("#lists li")).toHaveCount(0);
});

test("a list is followed at its address, and outlasts a download that breaks off", async ({ extension, site }) => {
  const csv = "domain,rating\na.example,Low\nb.example,Low\n";
  const options = await extension.openOptions();
  const follow = async (content) => {
    await options.getByLabel("follow one").fill(site.serve(content, "http://watch.example/sites.csv"));
    await options.getByRole("button", { name: "Follow" }).click();
  };
  await follow(csv);
  await expect(options.locator("#ratings-status")).toContainText("does not let extensions read it");
  await follow(shared(csv));
  await expect(options.locator("#lists li")).toContainText("watch.example/sites 2 ratings · followed");

  const update = async (content) => {
    site.serve(content, "http://watch.example/sites.csv");
    await options.getByRole("button", { name: "Update now" }).click();
  };
  await update((request, response) => {
    response.writeHead(200, { "Access-Control-Allow-Origin": "*", "Content-Length": 999 });
    response.write(csv, () => response.destroy());
  });
  await expect(options.locator("#lists li")).toContainText(/2 ratings.*It was cut short/);
  await update(shared(`${csv}c.example,High\n`));
  await expect(options.locator("#lists li")).toContainText("3 ratings");
  await expect(options.locator("#lists .problem")).toBeHidden();
});

test("a list of 4.7 MB fits, past the browser's usual quota of 10 MB", async ({ extension }, info) => {
  await extension.worker.evaluate(() => chrome.storage.local.set({ ballast: "x".repeat(7e6) }));
  const rows = Array.from({ length: 5100 }, (_, index) => `site${index}.example,${"Low · ".padEnd(900, "x")}`);
  writeFileSync(info.outputPath("large.csv"), `domain,rating\n${rows.join("\n")}`);
  const options = await extension.openOptions();
  await options.getByLabel("Add a list").setInputFiles(info.outputPath("large.csv"));
  await expect(options.locator("#lists li")).toContainText("5,100 ratings");
});

test("what 0.2.0 stored is kept, and its token leaves the page scripts' reach", async ({ check, extension }) => {
  const server = { address: "http://127.0.0.1:8765/", token: "correct-horse" };
  const ratingLists = [{ name: "Press watch", entries: { "courier.example": [["", "Low · score 0.1"]] } }];
  await extension.store({ server, ratingLists });
  await extension.worker.evaluate(() => chrome.runtime.onInstalled.dispatch({ reason: "update" }));
  await expect.poll(() => stored(extension, "server")).toEqual({ address: server.address });
  const options = await extension.openOptions();
  await expect(options.getByLabel("Token")).toHaveValue(server.token);
  await expect(options.locator("#lists li")).toContainText("Press watch 1 rating");

  const popup = await check(CALM, "http://courier.example/bridge");
  await expect(popup.locator(".card h2")).toHaveText("This site is listed as unreliable by Press watch");
  const seen = await extension.worker.evaluate(async () => {
    const [{ id }] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
    const func = async () => JSON.stringify([await chrome.storage.local.get(), await indexedDB.databases()]);
    return (await chrome.scripting.executeScript({ target: { tabId: id }, func }))[0].result;
  });
  expect(seen).toContain(server.address);
  expect(seen).not.toMatch(/correct-horse|keyval/);
});
