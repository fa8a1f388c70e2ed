/** Stories, notices and selections in frames. Each case has two variants in different markup. */

import { articlePage, ARTICLES, page, PDF, story, UNSCORED } from "./support/pages.js";
import { expect, inBothBrowsers } from "./support/readers.js";

const { reliable, satire, unreliable } = ARTICLES;
const HOAX = { verdict: "unreliable", headline: unreliable.title };
const ELSEWHERE = "http://elsewhere.example";

const frame = (src, attributes = 'style="width: 90vw; height: 80vh"') => `<iframe src="${src}" ${attributes}></iframe>`;
const ABOUT = story({
  title: "About the people who make this paper each day",
  paragraphs: reliable.paragraphs.slice(0, 3),
});

const STALLED = `<iframe src="/stalled"></iframe><iframe src="/lazy" loading="lazy" style="margin-top: 9000px"></iframe>`;

const HOLDERS = {
  "above the site's own blurb": (src) => page(frame(src) + ABOUT + STALLED),
  "of a frameset": (src) => `<frameset cols="85%, 15%"><frame src="${src}"><frame src="about:blank"></frameset>`,
};

const WALLS = {
  "that is named for it": (src) => frame(src, 'title="Consent Message" width="400" height="200"'),
  "that floats": (src) => frame(src, 'style="position: fixed; inset: 30% 35%; width: 380px; height: 240px"'),
};

inBothBrowsers((test) => {
  test.beforeAll(({ site }) => site.serve(() => {}, "/stalled"));

  for (const [variant, holder] of Object.entries(HOLDERS)) {
    test(`a story in a frame ${variant} is read, marked and followed`, async ({ reader, site }) => {
      await reader.open(site.serve(holder(site.serve(articlePage(unreliable)))));
      await reader.click();
      await reader.expectShown(HOAX);
      await reader.press("Mark on page");
      await expect.poll(() => reader.inPage(() => window[0].CSS.highlights.size)).toBeGreaterThan(0);
      await reader.closePopup();
      await reader.inPage((url) => window[0].location.assign(url), site.serve(articlePage(satire)));
      await reader.expectBadge("HA");
      await reader.inPage((html) => window[0].document.querySelector("main").setHTMLUnsafe(html), story(unreliable));
      await reader.expectBadge("!");
    });

    test(`a closed frame ${variant} is named as the cause`, async ({ reader, site }) => {
      await reader.open(site.serve(holder(site.serve(articlePage(unreliable), `${ELSEWHERE}/story`))));
      await reader.click();
      await reader.expectShown({ verdict: "unscored", reason: "frame" });
    });
  }

  for (const [variant, wall] of Object.entries(WALLS)) {
    test(`a consent notice in a frame ${variant} is named, until it is answered`, async ({ reader, site }) => {
      const src = site.serve(UNSCORED.consent_wall, variant.includes("named") ? `${ELSEWHERE}/ask` : undefined);
      await reader.open(site.serve(page(wall(src))));
      await reader.click();
      await reader.expectShown({ reason: "consent_wall" });
      await reader.press("Check again");
      await reader.expectShown({ reason: "consent_wall" });
      await reader.inPage((html) => document.querySelector("main").setHTMLUnsafe(html), story(unreliable));
      await reader.expectShown(HOAX);
    });
  }

  test("a player, an embed, comments and a notice do not take the story's place", async ({ reader, site }) => {
    const src = site.serve(articlePage(satire), `${ELSEWHERE}/other`);
    const short = story({ ...unreliable, paragraphs: unreliable.paragraphs.slice(0, 3) });
    for (const html of [
      frame(src, 'style="width: 90vw; height: 80vh" allow="autoplay; fullscreen"') + short,
      short.replace(/<p>(?!.*<p>)/s, `${frame(src)}<p>`),
      `${story({ ...unreliable, paragraphs: [...unreliable.paragraphs, ...unreliable.paragraphs.map((text) => `${text}!`)] })}${frame(site.serve(articlePage(satire)))}<script>scrollTo(0, 9999)</script>`,
      short + frame(src, 'style="position: fixed; inset: 0; width: 100%; height: 100%"'),
    ]) {
      await reader.open(site.serve(page(html)));
      await reader.click();
      await reader.expectShown(HOAX);
    }
  });

  for (const [variant, attributes] of [
    ["with an address", (site) => `src="${site.serve(story(unreliable))}"`],
    ["written in place", () => `srcdoc="${story(unreliable).replaceAll('"', "&quot;")}"`],
  ]) {
    test(`a selection in a frame ${variant} is judged, not an earlier one in the page`, async ({ reader, site }) => {
      await reader.open(
        site.serve(page(`<iframe ${attributes(site)} width="400" height="250"></iframe>${story(reliable)}`)),
      );
      await expect.poll(() => reader.inPage(() => window[0].document.querySelector("article") !== null)).toBe(true);
      await reader.inPage(() => {
        for (const view of [window, window[0]])
          view.getSelection().selectAllChildren(view.document.querySelector("article"));
      });
      await reader.checkSelection({ inFrame: true });
      await reader.expectShown({ verdict: "unreliable", headline: "The text you selected" });
      expect(await reader.read()).toContain(unreliable.text);
    });
  }

  for (const address of ["/report.pdf", "/download?id=7"]) {
    test(`a PDF at ${address} is named as one`, async ({ reader, site }) => {
      const pdf = (request, response) => response.writeHead(200, { "Content-Type": "application/pdf" }).end(PDF);
      site.serve(pdf, address.replace(/\?.*/, ""));
      await reader.open(site.origin + address);
      await reader.click();
      await reader.expectShown({ reason: "pdf" });
    });
  }
});
