/** Marks on the page: only when the reader asks, and gone when the reader or the text says so. */

import { articlePage, ARTICLES, page, story } from "./support/pages.js";
import { expect, inBothBrowsers } from "./support/readers.js";

const { reliable, satire, unreliable } = ARTICLES;
const HOAX = { verdict: "unreliable" };

const tangle = (text) => `<p>\n 🚨🚨 ${text.replaceAll(" the ", "\n  <em>the</em>&nbsp; ")}</p>`;
const TANGLED = page(`<article><h1> ${unreliable.title}</h1>${unreliable.paragraphs.map(tangle).join("")}</article>`);
const shadow = (html) => `<div class="host"><template shadowrootmode="open">${html}</template></div>`;
const MARKUP = {
  "emoji, inline markup and odd spacing": TANGLED,
  "a shadow root": page(shadow(story(unreliable))),
  "a shadow root inside another": page(shadow(shadow(story(unreliable)))),
};

/** The distinct texts that the page has in these layers, or that the popup has at a selector. */
const distinct = (texts) => [...new Set(texts.map((text) => text.replace(/\s+/g, " ")))].sort();
const painted = async (reader, ...layers) =>
  distinct(
    await reader.inPage(
      (names) => names.flatMap((name) => Array.from(CSS.highlights.get(`snifftest-${name}`) ?? [], String)),
      layers.length ? layers : ["away", "toward"],
    ),
  );
const listed = async (reader, selector = ".sign .quote") =>
  distinct(
    await reader.inPopup((all) => Array.from(document.querySelectorAll(all), (one) => one.textContent), selector),
  );

/** All that a page's script could learn of a check. */
const traces = (reader) =>
  reader.inPage(() => {
    let root = document;
    while (root.querySelector(".host")) root = root.querySelector(".host").shadowRoot;
    const { textDecorationStyle } = getComputedStyle(root.querySelector("article p"), "::highlight(snifftest-away)");
    const sheets = document.styleSheets.length + document.adoptedStyleSheets.length;
    return { layers: CSS.highlights.size, isStyled: textDecorationStyle === "wavy", sheets, changes: window.changes };
  });

inBothBrowsers((test) => {
  for (const [variant, html] of Object.entries(MARKUP)) {
    test(`one button paints and removes the marks in ${variant}, and a click leaves no trace`, async ({
      reader,
      site,
    }) => {
      await reader.open(site.serve(html));
      await reader.inPage(() => {
        window.changes = 0;
        const everything = { subtree: true, childList: true, attributes: true, characterData: true };
        new MutationObserver(() => window.changes++).observe(document, everything);
      });
      const untouched = await traces(reader);
      await reader.click();
      await reader.expectShown(HOAX);
      await reader.expectBadge("!");
      expect(await traces(reader)).toEqual(untouched);

      await reader.press("Mark on page");
      await expect.poll(() => traces(reader)).toMatchObject({ isStyled: true, changes: 0 });
      expect(await painted(reader)).toEqual(await listed(reader));
      expect(await painted(reader, "away-words")).toEqual(await listed(reader, ".sign.away .quote mark"));
      await reader.click();
      await reader.press("Remove marks");
      await expect.poll(() => traces(reader)).toEqual(untouched);
    });
  }

  test("marks stay while the story grows or is drawn again, and go with it or with Escape", async ({
    reader,
    site,
  }) => {
    const draw = (article) =>
      reader.inPage((html) => document.querySelector("main").setHTMLUnsafe(html), story(article));
    await reader.open(site.serve(page(story({ ...unreliable, paragraphs: unreliable.paragraphs.slice(0, 3) }))));
    await reader.click();
    await reader.press("Mark on page");
    await expect.poll(() => painted(reader)).not.toEqual([]);
    await draw(unreliable);
    await expect.poll(() => reader.read()).toBe(unreliable.text);
    await draw(unreliable);
    await expect.poll(() => painted(reader)).toEqual(await listed(reader));

    await draw(satire);
    await reader.expectBadge("HA");
    expect(await painted(reader)).toEqual([]);
    await draw(unreliable);
    await reader.expectShown(HOAX);
    await reader.press("Mark on page");
    await expect.poll(() => painted(reader)).not.toEqual([]);
    await reader.closePopup();
    await reader.pressEscape();
    await expect.poll(() => painted(reader)).toEqual([]);
  });

  for (const [variant, move] of [
    ["path", "history.replaceState(null, '', `/at/${scrollY}`)"],
    ["route", "history.pushState(null, '', `#/at/${scrollY}`)"],
  ]) {
    test(`a chosen sentence is scrolled to, and the marks stay though that changes the ${variant}`, async ({
      reader,
      site,
    }) => {
      const stories = [reliable, unreliable, satire].map(story).join("");
      await reader.open(site.serve(page(`${stories}<script>onscroll = () => ${move}</script>`)));
      await reader.inPage(() => document.querySelectorAll("article")[1].scrollIntoView());
      await reader.click();
      await reader.expectShown(HOAX);
      const before = await reader.inPage(() => location.href);
      // The first sentence is the nearest to the story above.
      const chosen = await reader.inPopup((text) => {
        const place = (button) => text.indexOf(button.textContent);
        const [first] = [...document.querySelectorAll(".sign button")].sort((a, b) => place(a) - place(b));
        first.click();
        return first.textContent;
      }, `${unreliable.title}\n${unreliable.text}`);
      await expect.poll(() => reader.inPage(() => location.href)).not.toBe(before);

      await reader.click();
      await reader.expectShown(HOAX);
      await reader.expectBadge("!");
      expect(await painted(reader, "current")).toEqual([chosen]);
      const { top, bottom, height } = await reader.inPage(() => {
        const { top, bottom } = [...CSS.highlights.get("snifftest-current")][0].getBoundingClientRect();
        return { top, bottom, height: innerHeight };
      });
      expect(top > 0 && bottom < height).toBe(true);
    });
  }

  test("a selection is judged and marked alone, and its marks can be removed later", async ({ reader, site }) => {
    const letter = `<section><p>A reader writes: ${unreliable.paragraphs.join("</p><p>")}</p></section>`;
    await reader.open(site.serve(articlePage(reliable, letter)));
    await reader.inPage(() => {
      const { firstChild, lastChild } = document.querySelector("section");
      firstChild.scrollIntoView();
      getSelection().setBaseAndExtent(firstChild.firstChild, "A reader writes: ".length, lastChild, 1);
    });
    await reader.checkSelection();
    await reader.expectShown({ ...HOAX, headline: "The text you selected" });
    expect(await reader.read()).toBe(unreliable.text);
    await reader.press("Mark on page");
    await expect.poll(() => painted(reader)).toEqual(await listed(reader));
    await reader.click();
    await reader.press("Remove marks");
    await expect.poll(() => painted(reader)).toEqual([]);
  });
});
