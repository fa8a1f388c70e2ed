/** What is read from a page. The server's reader shares the cases in tests/pages. */

import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { buildSync } from "esbuild";

import { ROOT } from "./support/build.js";
import { articlePage, ARTICLES, page as pageOf, story } from "./support/pages.js";
import { expect, inBothBrowsers } from "./support/readers.js";

const FOLDER = join(ROOT, "tests/pages");
const CASES = JSON.parse(readFileSync(join(FOLDER, "cases.json"), "utf8"));
const entryPoints = [join(ROOT, "extension/src/page/read.ts")];
const [{ text: SOURCE }] = buildSync({ entryPoints, bundle: true, write: false, globalName: "reader" }).outputFiles;

/** Runs the reader in the page itself, which takes a fraction of a click's time. */
function run(reader, call = "readPage()") {
  return reader.inPage((code) => Function(code)(), `${SOURCE}; return reader.${call}.reading`);
}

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
  "text that fades in": pageOf(
    `<h1>${reliable.title}</h1><div style="opacity: 0; transition: opacity 1s">${paragraphs(reliable.paragraphs)}</div>`,
  ),
  "light text on a dark page, without dark text on it": pageOf(
    `<div style="background: #111; color: #fff">${story(reliable)}<p style="color: #131313">${FILLER}</p></div>`,
  ),
  "an offer in a dialog over the story": articlePage(
    reliable,
    `<div style="position: fixed; inset: 0"><h2>Join us</h2>${paragraphs([1, 2, 3, 4].map((n) => `${n}. ${FILLER}`))}</div>`,
  ),
  "no heading, and the site's name in the tab": pageOf(paragraphs(reliable.paragraphs), {
    title: `${reliable.title} | The Harbour Courier`,
  }),
  "a cookie banner over the story": articlePage(
    reliable,
    '<div role="dialog">We use cookies. Accept all. Reject all.</div>',
  ),
};

inBothBrowsers((test) => {
  test("the shared cases hold", async ({ reader, site }) => {
    test.slow();
    for (const { file, ...wanted } of CASES.filter(({ file }) => !file.startsWith("meta-refresh"))) {
      const html = readFileSync(join(FOLDER, file));
      // Firefox would load a page again on guessing its encoding.
      const headers = { "Content-Type": `text/html; charset=${isUtf8(html) ? "utf-8" : "windows-1252"}` };
      await reader.open(site.serve((request, response) => response.writeHead(200, headers).end(html), `/${file}`));
      const { kind, title, text, declared, caveats } = await run(reader);
      expect.soft(kind === "article", `${file} is ${kind}`).toBe(wanted.is_article);
      if (wanted.wall) expect.soft(kind, file).toBe(wanted.wall);
      if (!wanted.is_article) continue;
      // The extension fetches no further page.
      const missing = caveats.includes("more_pages") ? [] : wanted.with.filter((passage) => !text.includes(passage));
      const stray = wanted.without.filter((passage) => text.includes(passage));
      expect.soft({ title, declared, caveats, missing, stray }, file).toEqual({
        title: wanted.title,
        declared: wanted.declared ?? [],
        caveats: wanted.caveats ?? [],
        missing: [],
        stray: [],
      });
    }
  });

  test("the story alone is read from any layout", async ({ reader, site }) => {
    for (const [layout, html] of Object.entries(LAYOUTS)) {
      await reader.open(site.serve(html));
      expect.soft(await run(reader), layout).toEqual(asRead(reliable));
    }
  });

  test("on an endless page it reads the story in view, however short", async ({ reader, site }) => {
    const brief = unreliable.paragraphs.slice(0, 2);
    const stories = [reliable, satire, { title: unreliable.title, paragraphs: brief, text: brief.join("\n") }];
    const inSections = (html) => html.replaceAll("article>", "section>").replaceAll("h1>", "h2>");
    for (const markup of [String, inSections]) {
      const tall = "<style>main > :nth-child(-n + 2) { min-height: 120vh }</style>";
      await reader.open(site.serve(pageOf(markup(stories.map(story).join("")) + tall, { title: reliable.title })));
      for (const index of [0, 2, 1]) {
        await reader.inPage((place) => document.querySelector("main").children[place].scrollIntoView(), index);
        expect(await run(reader)).toEqual(asRead(stories[index]));
      }
    }
  });

  test("sections with headings of their own are one story", async ({ reader, site }) => {
    const section = (heading, { paragraphs: texts }) => `<section><h1>${heading}</h1>${paragraphs(texts)}</section>`;
    const parts = section("What the council did", reliable) + section("What one man did", satire);
    await reader.open(
      site.serve(pageOf(`<article><h1>${reliable.title}</h1>${parts}</article>`, { title: reliable.title })),
    );
    const { title, text } = await run(reader);
    expect(title).toBe(reliable.title);
    expect(text).toContain(reliable.text);
    expect(text).toContain(satire.text);
  });

  test("a story that a script has yet to unveil is read with a caveat", async ({ reader, site }) => {
    await reader.open(site.serve(pageOf(`<div style="visibility: hidden">${story(reliable)}</div>`)));
    expect(await run(reader)).toEqual({ ...asRead(reliable), caveats: ["unsure_story"] });
  });

  test("a selection has all that was selected, surroundings too", async ({ reader, site }) => {
    const [first, second] = reliable.paragraphs;
    for (const tag of ["aside", "figure"]) {
      await reader.open(site.serve(pageOf(`<p>${first}</p><${tag}>${second}</${tag}><p hidden>${FILLER}</p>`)));
      await reader.inPage(() => getSelection().selectAllChildren(document.querySelector("main")));
      expect((await run(reader, "readSelection()")).text).toBe(`${first}\n${second}`);
    }
  });

  test("an empty page and an image are not articles", async ({ reader, site }) => {
    const drawing = (request, response) =>
      response.writeHead(200, { "Content-Type": "image/svg+xml" }).end('<svg xmlns="http://www.w3.org/2000/svg"/>');
    for (const content of ["", drawing]) {
      await reader.open(site.serve(content));
      expect(await run(reader)).toMatchObject({ kind: "not_article", title: "", text: "" });
    }
  });

  test("a click reads markup in noscript under a strict content policy", async ({ reader, site }) => {
    const headers = { "Content-Type": "text/html", "Content-Security-Policy": "require-trusted-types-for 'script'" };
    const html = pageOf(`<h1>${reliable.title}</h1><noscript>${paragraphs(reliable.paragraphs)}</noscript>`);
    await reader.open(site.serve((request, response) => response.writeHead(200, headers).end(html)));
    await reader.click();
    await reader.expectShown({ verdict: "reliable", headline: reliable.title });
    expect(await reader.read()).toBe(reliable.text);
  });
});
