import { expect, test } from "./support/fixtures.js";
import { articlePage, ARTICLES, story } from "./support/pages.js";

const SITE = "http://courier.example";
const matches = (extension) =>
  extension.worker.evaluate(async () =>
    (await chrome.scripting.getRegisteredContentScripts()).flatMap((script) => script.matches).sort(),
  );

async function turnOnEverywhere(extension) {
  await extension.approve("http://*/*", "https://*/*");
  const options = await extension.openOptions();
  await options.getByLabel("Check every site").check();
  await expect.poll(() => matches(extension)).toEqual(["http://*/*", "https://*/*"]);
  return options;
}

test("it is off until it is turned on for a site, and then checks that site alone", async ({
  check,
  extension,
  page,
  site,
}) => {
  expect(await matches(extension)).toEqual([]);
  await extension.approve(`${SITE}/*`);
  const popup = await check(articlePage(ARTICLES.reliable), `${SITE}/bridge`);
  await popup.getByLabel("Check courier.example automatically").check();
  await expect.poll(() => matches(extension)).toEqual([`${SITE}/*`]);
  await extension.closePopup();

  await page.goto(site.serve(articlePage(ARTICLES.unreliable), `${SITE}/water`));
  await expect.poll(() => extension.badge()).toBe("!");
  expect(await page.evaluate(() => CSS.highlights.size)).toBe(0);

  const options = await extension.openOptions();
  await options.getByRole("button", { name: "Remove http://courier.example" }).click();
  await expect.poll(() => matches(extension)).toEqual([]);
});

test("turned on for every site, it follows a single-page site from story to story", async ({
  extension,
  page,
  site,
}) => {
  const options = await turnOnEverywhere(extension);
  await page.bringToFront();
  await page.goto(site.serve(articlePage(ARTICLES.reliable)));
  await expect.poll(() => extension.badge()).toBe("OK");
  await page.evaluate((html) => {
    history.pushState(null, "", "/water");
    setTimeout(() => document.querySelector("main").setHTMLUnsafe(html), 100);
  }, story(ARTICLES.unreliable));
  await expect.poll(() => extension.badge()).toBe("!");

  await options.getByLabel("Check every site").uncheck();
  await expect.poll(() => matches(extension)).toEqual([]);
});

test("after its one check, none of its code runs, however much the page changes", async ({ extension, page, site }) => {
  await turnOnEverywhere(extension);
  await page.bringToFront();
  const session = await extension.context.newCDPSession(page);
  await session.send("Profiler.enable");
  await session.send("Profiler.startPreciseCoverage", { callCount: true });
  async function callsSinceLastTime() {
    const { result } = await session.send("Profiler.takePreciseCoverage");
    const ours = result.filter(({ url }) => url.startsWith("chrome-extension:"));
    return ours.flatMap(({ functions }) => functions).filter(({ ranges }) => ranges[0].count > 0).length;
  }

  await page.goto(site.serve(articlePage(ARTICLES.reliable)));
  await expect.poll(() => extension.badge()).toBe("OK");
  expect(await callsSinceLastTime()).toBeGreaterThan(0);
  await page.evaluate(async () => {
    for (let tick = 0; tick < 15; tick++) {
      document.body.append(document.createElement("div"));
      scrollBy(0, 10);
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  });
  expect(await callsSinceLastTime()).toBe(0);
});
