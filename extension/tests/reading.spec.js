import { expect, test } from "./support/fixtures.js";
import { articlePage, ARTICLES, page as pageOf, story } from "./support/pages.js";

const { reliable, satire, unreliable } = ARTICLES;
const asRead = ({ title, text }) => ({ kind: "article", title, text, declared: [], caveats: [] });
const paragraphs = (texts) => texts.map((text) => `<p>${text}</p>`).join("");
const FILLER = "This sentence is long enough to pass for prose, and it has commas, but it is no part of the story.";

const LAYOUTS = {
  "text that a script adds": pageOf(
    `<script>document.querySelector("main").setHTMLUnsafe(${JSON.stringify(story(reliable))})</script>`,
  ),
  "open shadow roots and slots": pageOf(
    `<news-story><template shadowrootmode="open"><h1>${reliable.title}</h1>
      <div><slot></slot>${paragraphs(reliable.paragraphs.slice(1))}</div></template>
      <p>${reliable.paragraphs[0]}</p><p slot="unused">${FILLER}</p></news-story>`,
  ),
  "a table layout with line breaks": pageOf(
    `<table><tr><td><a href="/">Home</a><td><h1>${reliable.title}</h1>${reliable.paragraphs.join("<br><br>")}</table>`,
  ),
  "paragraphs in wrappers that look like furniture": pageOf(
    `<article class="post author-kim has-sidebar"><h1>${reliable.title}</h1>
     ${reliable.paragraphs.map((text) => `<div class="with-ads"><div><p>${text}</p></div></div>`).join("")}</article>`,
  ),
  "captions, hidden text, sign-up boxes, cards and comments": pageOf(
    `<article><h1>${reliable.title}</h1>${paragraphs(reliable.paragraphs.slice(0, 2))}
      <figure><figcaption>${FILLER}</figcaption></figure><p style="display: none">${FILLER}</p>
      <div class="newsletter-box"><p>${FILLER}</p></div><p><a href="/more">Read more: another story about the bridge</a></p>
      <div><h3><a href="/other">Ferry fares rise</a></h3><p>${FILLER}</p></div>
      ${paragraphs(reliable.paragraphs.slice(2))}</article><div id="comments">${paragraphs(satire.paragraphs)}</div>`,
  ),
  "a cookie banner over the story": articlePage(
    reliable,
    '<div role="dialog">We use cookies. Accept all. Reject all.</div>',
  ),
};

for (const [layout, html] of Object.entries(LAYOUTS)) {
  test(`it reads ${layout}`, async ({ check, extension }) => {
    await check(html);
    expect(await extension.reading()).toEqual(asRead(reliable));
  });
}

test("on an endless page it reads the story in view", async ({ check, extension, page }) => {
  const stories = [reliable, satire, unreliable];
  await check(
    pageOf(`${stories.map(story).join("")}<style>article { min-height: 100vh }</style>`, { title: reliable.title }),
  );
  for (const index of [0, 2, 1]) {
    await page
      .locator("article")
      .nth(index)
      .evaluate((article) => article.scrollIntoView());
    expect(await extension.reading()).toEqual(asRead(stories[index]));
  }
});

test("sections with headings of their own are one story", async ({ check, extension }) => {
  const section = (heading, { paragraphs: texts }) => `<section><h1>${heading}</h1>${paragraphs(texts)}</section>`;
  const parts = section("What the council did", reliable) + section("What one man did", satire);
  await check(pageOf(`<article><h1>${reliable.title}</h1>${parts}</article>`, { title: reliable.title }));
  const { title, text } = await extension.reading();
  expect(title).toBe(reliable.title);
  expect(text).toContain(reliable.text);
  expect(text).toContain(satire.text);
});

test("without a heading, the title comes without the site's name", async ({ check, extension }) => {
  await check(pageOf(paragraphs(reliable.paragraphs), { title: `${reliable.title} | The Harbour Courier` }));
  expect(await extension.reading()).toEqual(asRead(reliable));
});

test("an empty page and an image are not articles", async ({ check, extension }) => {
  const drawing = (request, response) =>
    response.writeHead(200, { "Content-Type": "image/svg+xml" }).end('<svg xmlns="http://www.w3.org/2000/svg"/>');
  for (const content of ["", drawing]) {
    await check(content);
    expect(await extension.reading()).toMatchObject({ kind: "not_article", title: "", text: "" });
  }
});

test("a page's strict content policy does not get in the way", async ({ check, extension }) => {
  const policy = "default-src 'none'; require-trusted-types-for 'script'";
  // So little text makes Readability try again, which sets markup in its own copy of the page.
  const brief = { title: reliable.title, paragraphs: [FILLER], text: FILLER };
  await check((request, response) =>
    response.writeHead(200, { "Content-Type": "text/html", "Content-Security-Policy": policy }).end(articlePage(brief)),
  );
  expect(await extension.reading()).toMatchObject({ title: brief.title, text: brief.text });
});
