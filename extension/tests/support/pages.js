/** Made-up pages. */

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { ROOT } from "./build.js";

function readArticle(name) {
  const [title, ...paragraphs] = readFileSync(join(ROOT, `tests/articles/${name}.txt`), "utf8")
    .trim()
    .split(/\n+/);
  return { title, paragraphs, text: paragraphs.join("\n") };
}

/** Blatant articles, by the verdict that they get. */
export const ARTICLES = Object.fromEntries(
  ["reliable", "unreliable", "satire"].map((name) => [name, readArticle(name)]),
);

export const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export function story({ title, paragraphs }) {
  return `<article><h1>${escaped(title)}</h1><p class="byline">By the news desk</p>
    ${paragraphs.map((text) => `<p>${escaped(text)}</p>`).join("\n")}</article>`;
}

export function page(main, { title = "The Harbour Courier", head = "" } = {}) {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>${escaped(title)}</title>${head}
    <link rel="icon" href="data:,">
    <style>
      body { margin: 0; font: 19px/1.6 Charter, "Charis SIL", Georgia, serif; color: #222; background: #fff }
      nav, footer { padding: 16px 48px; border-bottom: 1px solid #ddd; font: 15px Inter, Arial, sans-serif }
      nav a { margin-right: 24px; color: inherit; text-decoration: none }
      main { width: 660px; margin: 32px 48px } h1 { line-height: 1.15 } .byline { color: #666; font-size: 15px }
    </style>
    <nav><a href="/"><b>The Harbour Courier</b></a><a href="/news">News</a><a href="/sport">Sport</a></nav>
    <main>${main}</main><footer>Every story on this site is made up.</footer></html>`;
}

export function articlePage(article, after = "") {
  return page(story(article) + after, { title: `${article.title} | The Harbour Courier` });
}

const NEWS = '<script type="application/ld+json">{"@type": "NewsArticle"}</script>';
const { title, paragraphs } = ARTICLES.reliable;
const GERMAN =
  "Der Stadtrat hat am Dienstag beschlossen, die alte Hafenbrücke für vierzehn Millionen Euro zu erneuern. " +
  "Die Arbeiten sollen im Frühjahr beginnen und etwa achtzehn Monate dauern, teilte die Verwaltung mit.";

/** Pages that get no verdict, by the reason that the popup gives. */
export const UNSCORED = {
  not_article: page(
    `<h1>Our shop</h1><ul>${["Mugs", "Maps", "Flags"].map((name) => `<li><a href="/${name}">${name}</a> £9</li>`).join("")}</ul>`,
  ),
  too_short: page(story({ title, paragraphs: [paragraphs[0], paragraphs[1].slice(0, 60)] }), { head: NEWS }),
  not_english: articlePage({
    title: "Stadtrat beschließt nach langem Streit die Sanierung der Hafenbrücke",
    paragraphs: ["Erstens", "Zweitens", "Drittens", "Viertens"].map((word) => `${word}: ${GERMAN}`),
  }),
  teaser: articlePage({ title, paragraphs: paragraphs.slice(0, 3) }, "<aside>Subscribe to continue reading.</aside>"),
  consent_wall: page(
    `<div role="dialog"><h2>Before you continue</h2><p>We and our partners use cookies to show personalised ads.</p>
     <button>Accept all</button><button>Reject all</button></div>`,
  ),
  bot_wall: page("<h1>One more step</h1><p>Verify you are human by ticking the box.</p>"),
};

export const PDF = `%PDF-1.1
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]>>endobj
trailer<</Root 1 0 R>>`;

/** A browser gets a teaser and a cookie; the server gets the whole story. */
export function paywalled(request, response) {
  response.writeHead(200, { "Content-Type": "text/html; charset=utf-8", "Set-Cookie": "session=secret" });
  response.end(request.headers["sec-fetch-dest"] ? UNSCORED.teaser : articlePage(ARTICLES.reliable));
}
