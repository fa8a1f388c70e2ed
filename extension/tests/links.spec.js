import { expect, test } from "./support/fixtures.js";
import { watchCalls } from "./support/idle.js";
import { drawnMarks, FEED, FEED_MARKS, ratingLists } from "./support/links.js";

const expectMarks = (page, marks) => expect.poll(() => page.evaluate(drawnMarks)).toEqual(marks);

async function turnOn(extension) {
  await extension.store({ ratingLists });
  await extension.approve("http://*/*", "https://*/*");
  const options = await extension.openOptions();
  await options.getByLabel("Mark doubtful links everywhere").check();
  await expect
    .poll(() => extension.worker.evaluate(() => chrome.scripting.getRegisteredContentScripts()))
    .toHaveLength(1);
  return options;
}

/** The explanation is in a closed shadow root, so this reads it as a screen reader would. */
async function explanation(session) {
  const { nodes } = await session.send("Accessibility.getFullAXTree");
  const texts = nodes.filter(({ role }) => role?.value === "StaticText").map(({ name }) => name.value);
  const start = texts.findIndex((text) => text.startsWith("Sniff Test on"));
  return start < 0 ? "" : texts.slice(start).join(" | ");
}

test("an open page gets its marks at once, keeps its layout and text, asks for nothing, and loses them at once", async ({
  extension,
  page,
  site,
}) => {
  const measure = () =>
    page.evaluate(() => ({
      text: document.body.innerText,
      blocks: Array.from(document.querySelectorAll("body > *, img"), (block) => block.getBoundingClientRect().toJSON()),
    }));
  const markup = () => page.evaluate(() => document.body.getHTML());
  await page.goto(site.serve(FEED, "http://feed.example/"));
  const [before, html] = [await measure(), await markup()];
  const options = await turnOn(extension);
  await page.bringToFront();
  await expectMarks(page, FEED_MARKS);
  expect(await measure()).toEqual(before);
  expect(await page.evaluate(() => getComputedStyle(document.querySelector("#bullet"), "::before").content)).toBe(
    '"→ "',
  );
  expect(site.requests.map(({ url }) => url).filter((url) => url.includes(".example"))).toEqual([
    "http://feed.example/",
  ]);
  expect(await extension.badge()).toBe("");

  await options.getByLabel("Mark doubtful links everywhere").uncheck();
  await expectMarks(page, {});
  expect(await markup()).toBe(html);
});

test("a mark explains itself on hover and on focus, under a strict policy too", async ({ extension, page, site }) => {
  await turnOn(extension);
  await page.bringToFront();
  const headers = { "Content-Type": "text/html", "Content-Security-Policy": "default-src 'none'" };
  await page.goto(site.serve((request, response) => response.writeHead(200, headers).end(FEED)));
  await expectMarks(page, FEED_MARKS);
  const session = await extension.context.newCDPSession(page);
  const said = () => explanation(session);

  await page.locator("#result").hover();
  await expect.poll(said).toMatch(/on hoax.example \| .*unreliable.*Media Watch/);
  expect(await page.content()).not.toContain("Media Watch");
  await page.locator("#sound").hover();
  await expect.poll(said).toBe("");
  await page.locator("#impostor").focus();
  await expect.poll(said).toContain("This is not spiegel.de");
  await page.keyboard.press("Escape");
  await expect.poll(said).toBe("");
  await page.locator("#shadow").focus();
  await expect.poll(said).toContain("hoax.example");
  await page.locator("#widget").evaluate((widget) => widget.remove());
  await expect.poll(said).toBe("");
  await expect(page.locator("#inline")).toHaveAccessibleName(/Sniff Test satire: +a funny story/);
});

test("marks follow a feed that grows, recycles and redraws its links, and the reader's own choices", async ({
  extension,
  page,
  site,
}) => {
  await turnOn(extension);
  await page.bringToFront();
  await page.goto(site.serve('<!doctype html><a id="first" href="https://hoax.example/1"><b>One</b></a>'));
  const first = page.locator("#first");
  await expectMarks(page, { first: "!" });
  await first.evaluate((link) => link.replaceChildren("Drawn again"));
  await expectMarks(page, { first: "!" });
  await first.evaluate((link) => link.after(Object.assign(link.cloneNode(true), { id: "copy", href: "/own" })));
  await expectMarks(page, { first: "!" });
  await first.evaluate((link) => (link.href = "https://sound.example/2"));
  expect(await page.evaluate(drawnMarks)).toEqual({});
  await first.evaluate((link) => (link.href = "https://jokes.example/3"));
  await expectMarks(page, { first: "HA" });

  await page.evaluate(() => {
    const post = document.createElement("p");
    post.style.marginTop = "9000px";
    post.append(
      Object.assign(document.createElement("a"), { id: "late", href: "https://party.example/", text: "Late" }),
    );
    document.body.append(post);
  });
  await page.locator("#late").scrollIntoViewIfNeeded();
  await expectMarks(page, { first: "HA", late: "?" });
  // A comments widget fills a box that was there before.
  await page
    .locator("#late")
    .evaluate((link) => link.after(Object.assign(document.createElement("span"), { id: "widget" })));
  await page.locator("#widget").evaluate((widget) => {
    widget.attachShadow({ mode: "open" }).setHTMLUnsafe('Said: <a id="said" href="https://jokes.example/">Look</a>');
  });
  await page.locator("#widget").hover();
  await expectMarks(page, { first: "HA", late: "?", said: "HA" });
  await extension.store({ trusted: { "jokes.example": true, "party.example": false } });
  await expectMarks(page, { late: "!" });
});

test("a site's links to itself are left alone, and links in frames are marked", async ({ extension, page, site }) => {
  await turnOn(extension);
  await page.bringToFront();
  const comments = site.serve('<a id="said" href="https://party.example/">Look</a>', "http://comments.example/");
  const links = { own: "/next", shop: "https://shop.hoax.example/", other: "https://jokes.example/" };
  const html = Object.entries(links).map(([id, href]) => `<a id="${id}" href="${href}">${id}</a>`);
  await page.goto(site.serve(`${html.join("")}<iframe src="${comments}"></iframe>`, "http://www.hoax.example/"));
  await expectMarks(page, { other: "HA" });
  await expectMarks(page.frame({ url: comments }), { said: "?" });
});

test("none of its code runs while a marked page is idle", async ({ extension, page, site }) => {
  await turnOn(extension);
  await page.bringToFront();
  await page.goto(site.serve("<p>Blank"));
  const callsInASecond = await watchCalls(page);
  await page.goto(site.serve(FEED));
  await expectMarks(page, FEED_MARKS);
  expect(await callsInASecond()).toBeGreaterThan(0);
  expect(await callsInASecond()).toBe(0);
});
