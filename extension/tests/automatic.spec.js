import { test as inChromium } from "./support/fixtures.js";
import { watchCalls } from "./support/idle.js";
import { articlePage, ARTICLES, page, story, UNSCORED } from "./support/pages.js";
import { expect, inBothBrowsers } from "./support/readers.js";

const { reliable, unreliable } = ARTICLES;
const HOAX = JSON.stringify(story(unreliable));

const LATE = {
  "into a page that keeps changing": `<p id="clock"></p><div id="place"></div><script>
    setInterval(() => (clock.textContent = Date.now()), 30);
    setTimeout(() => place.setHTMLUnsafe(${HOAX}), 1000)</script>`,
  "in a shadow root": `<div id="place" style="min-height: 100vh"></div><script>
    const root = place.attachShadow({ mode: "open" });
    setTimeout(() => root.setHTMLUnsafe(${HOAX}), 1000)</script>`,
};

/** Each leaves the reader at the hoax. */
const MOVES = {
  "an app that draws it a second after changing its address": (html) => {
    history.pushState(null, "", "/water");
    setTimeout(() => document.querySelector("main").setHTMLUnsafe(html), 1000);
  },
  "an endless page whose address changes as it enters the window": (html) => {
    const next = document.querySelector("main").appendChild(document.createElement("div"));
    next.setHTMLUnsafe(`${html}<style>article { min-height: 100vh }</style>`);
    history.replaceState(null, "", "/water");
    setTimeout(() => next.scrollIntoView(), 600);
  },
};

inBothBrowsers((test) => {
  test.beforeEach(({ reader }) => reader.setAutomatic(true));
  test.afterEach(({ reader }) => reader.setAutomatic(false));

  for (const [variant, main] of Object.entries(LATE)) {
    test(`a story that arrives late ${variant} gets its badge`, async ({ reader, site }) => {
      await reader.open(site.serve(page(main)));
      await reader.expectBadge("!");
      expect(await reader.inPage(() => CSS.highlights.size)).toBe(0);
    });
  }

  for (const [variant, move] of Object.entries(MOVES)) {
    test(`the badge follows to the next story of ${variant}`, async ({ reader, site }) => {
      await reader.open(site.serve(articlePage(reliable)));
      await reader.expectBadge("–");
      await reader.inPage(move, story(unreliable));
      await reader.expectBadge("!");
    });
  }

  test("with access to its site, a frame from another origin is read", async ({ reader, site }) => {
    const src = site.serve(articlePage(unreliable), "http://elsewhere.example/story");
    await reader.open(site.serve(page(`<iframe src="${src}" width="900" height="600"></iframe>`)));
    await reader.expectBadge("!");
  });

  test("the outlet's advice is on the badge of its front page", async ({ reader, site }) => {
    await reader.open(site.serve(UNSCORED.not_article, "http://spiegel.example/"));
    await reader.expectBadge("!");
  });
});

inChromium("while a checked page stays as it is, none of the extension's code runs", async ({ check, page }) => {
  const callsInASecond = await watchCalls(page);
  await check(articlePage(reliable));
  expect(await callsInASecond()).toBeGreaterThan(0);
  await expect.poll(callsInASecond).toBe(0);
});
