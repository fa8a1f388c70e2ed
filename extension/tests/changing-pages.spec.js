/** A result belongs to the text that was judged. Each case has two variants in different markup. */

import { articlePage, ARTICLES, page, story, UNSCORED } from "./support/pages.js";
import { expect, inBothBrowsers } from "./support/readers.js";

const { reliable, satire, unreliable } = ARTICLES;
const CLEAN = { verdict: "reliable", headline: reliable.title };
const HOAX = { verdict: "unreliable", advice: "warning", headline: unreliable.title };

const plain = ({ title, paragraphs }) =>
  `<div class="post"><h1>${title}</h1>${paragraphs.map((text) => `<div>${text}</div>`).join("")}</div>`;
const TALL = "<style>article, .post { min-height: 120vh }</style>";
const TICKER = `<p id="clock"></p><script>setInterval(() => (clock.textContent = Date.now()), 30)</script>`;

const ENDLESS = {
  "articles under one address": {
    html: page(story(reliable) + story(unreliable) + TALL, { title: reliable.title }),
    scroll: () => document.querySelectorAll("article")[1].scrollIntoView(),
  },
  "boxes in a scrolling pane, whose address changes early": {
    html: page(`<div style="height: 85vh; overflow: auto">${plain(reliable) + plain(unreliable)}</div>${TALL}`),
    scroll: () => {
      history.replaceState(null, "", "/next");
      setTimeout(() => document.querySelectorAll(".post")[1].scrollIntoView(), 400);
    },
  },
};

/** Each draws the next story some time after it changes the address. */
const APPS = {
  "replaces its elements": (next) => document.querySelector("main").setHTMLUnsafe(next.html),
  "rewrites its text nodes in place": ({ title, paragraphs }) => {
    document.querySelector("h1").firstChild.data = title;
    document
      .querySelectorAll("article > p:not([class])")
      .forEach((p, at) => (p.firstChild.data = paragraphs[at] ?? ""));
  },
};

const DIALOGS = {
  "a modal dialog": {
    html: `<dialog style="width: 100vw; height: 100vh; max-width: none; max-height: none">${story(unreliable)}</dialog>`,
    toggle: () => document.querySelector("dialog")[document.querySelector("dialog").open ? "close" : "showModal"](),
  },
  "a layer that a class shows": {
    html: `<style>.layer { position: fixed; inset: 0; overflow: auto; background: #fff } .layer:not(.on) { display: none }</style>
      <div class="layer">${plain(unreliable)}</div>`,
    toggle: () => void document.querySelector(".layer").classList.toggle("on"),
  },
};

const STALE = {
  "Open Graph tags": `<meta property="og:type" content="article"><meta property="og:title" content="${unreliable.title}">`,
  "JSON-LD": `<script type="application/ld+json">{"@type": "NewsArticle", "headline": "${unreliable.title}"}</script>`,
};
const FRONT_PAGE = [reliable, satire, unreliable]
  .map(
    ({ title, paragraphs }, at) => `<section><h2><a href="/${at}">${title}</a></h2><p>${paragraphs[0]}</p></section>`,
  )
  .join("");

const HANGING = {
  "a deferred script": (src) => articlePage(unreliable, `<script defer src="${src}"></script>`),
  "a module and an image": (src) =>
    page(`${plain(unreliable)}<img src="${src}"><script type="module" src="${src}"></script>`),
};

inBothBrowsers((test) => {
  for (const [variant, { html, scroll }] of Object.entries(ENDLESS)) {
    test(`the badge and the popup follow an endless page of ${variant}`, async ({ reader, site }) => {
      await reader.open(site.serve(html));
      await reader.click();
      await reader.expectShown(CLEAN);
      await reader.expectBadge("–");
      await reader.inPage(scroll);
      await reader.expectBadge("!");
      await reader.expectShown(HOAX);
    });
  }

  for (const [variant, draw] of Object.entries(APPS)) {
    test(`a click during the move of an app that ${variant} ends on the new story`, async ({ reader, site }) => {
      await reader.open(site.serve(articlePage(reliable, TICKER)));
      await reader.inPage(() => history.pushState(null, "", "/water"));
      await reader.click();
      await reader.expectShown(CLEAN);
      await reader.inPage(draw, { ...unreliable, html: story(unreliable) });
      await reader.expectShown(HOAX);
      await reader.expectBadge("!");
    });
  }

  for (const [variant, { html, toggle }] of Object.entries(DIALOGS)) {
    test(`the result follows into ${variant}, and back out`, async ({ reader, site }) => {
      await reader.open(site.serve(articlePage(reliable, html)));
      await reader.click();
      await reader.expectShown(CLEAN);
      await reader.inPage(toggle);
      await reader.expectShown(HOAX);
      await reader.closePopup();
      await reader.inPage(toggle);
      await reader.expectBadge("–");
    });
  }

  for (const [variant, html] of Object.entries(HANGING)) {
    test(`a click does not wait for ${variant} that never arrives`, async ({ reader, site }) => {
      await reader.open(site.serve(html(site.serve(() => {}))));
      await reader.click();
      await reader.expectShown(HOAX);
    });
  }

  for (const [variant, head] of Object.entries(STALE)) {
    test(`the badge goes with the story of an app that keeps its ${variant}`, async ({ reader, site }) => {
      const draw = (html) => reader.inPage((main) => document.querySelector("main").setHTMLUnsafe(main), html);
      await reader.open(site.serve(page(story(unreliable), { head })));
      await reader.click();
      await reader.expectBadge("!");
      await reader.closePopup();
      await draw(FRONT_PAGE);
      await reader.expectBadge("");
      await draw(story(satire));
      await reader.click();
      await reader.expectShown({ advice: "satire", headline: satire.title });
      expect(await reader.read()).toBe(satire.text);
    });
  }

  test("a countdown in a story leaves its result alone", async ({ reader, site }) => {
    const countdown = `<p>This offer to expose them ends in <b id="left">999</b> seconds, so do not wait any longer for it.</p></article>
      <script>setInterval(() => left.firstChild.data--, 50)</script>`;
    await reader.open(site.serve(page(story(unreliable).replace("</article>", countdown))));
    await reader.click();
    await reader.expectShown(HOAX);
    const read = await reader.read();
    expect(read).toContain("seconds");
    await reader.click();
    await reader.expectShown(HOAX);
    expect(await reader.read()).toBe(read);
  });

  test("going back brings the badge back with the story", async ({ reader, site }) => {
    await reader.open(site.serve(articlePage(unreliable)));
    await reader.click();
    await reader.expectBadge("!");
    await reader.inPage(() => void (window.wasKept = true));
    await reader.open(site.serve(UNSCORED.not_article));
    await reader.expectBadge("");
    await reader.inPage(() => void setTimeout(() => history.back()));
    await expect.poll(() => reader.inPage(() => window.wasKept).catch(() => false)).toBe(true);
    await reader.expectBadge("!");
  });
});
