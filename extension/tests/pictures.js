/** Retakes docs/images from the real extension and server, on made-up articles and lists. Run it with `npm run pictures`. */

import { join } from "node:path";

import { build, BUILT, ROOT } from "./support/build.js";
import { Extension, launchChromium } from "./support/chromium.js";
import { LIST_FILES, listFile, standInForLists } from "./support/lists.js";
import { articlePage, ARTICLES, UNSCORED } from "./support/pages.js";
import { startServer } from "./support/programs.js";
import { Site } from "./support/site.js";

const FRAME = "border: 1px solid #8886; border-radius: 12px; box-shadow: 0 6px 22px #0003; width: 400px";
/** With one sober paragraph, so that there are signs each way. */
const RANT = {
  title: ARTICLES.unreliable.title,
  paragraphs: ARTICLES.unreliable.paragraphs.toSpliced(
    1,
    0,
    "A spokeswoman for the water department said on Tuesday that its tests had found nothing unusual, according to a statement.",
  ),
};
const path = (name) => join(ROOT, `docs/images/${name}.png`);

build();
const [site, server] = await Promise.all([Site.start(), startServer()]);
const context = await launchChromium(site, { args: ["--force-device-scale-factor=1.5"] });
const extension = await Extension.install(context, join(BUILT, "chrome"));
const page = await context.newPage();

async function image(view, style, options) {
  const png = await view.screenshot(options);
  return `<img style="${style}" src="data:image/png;base64,${png.toString("base64")}">`;
}

async function popupImage(html, host, { colorScheme = "light", style = "", act } = {}) {
  await extension.closePopup();
  await page.goto(site.serve(html, `http://${host}/story`));
  const popup = await extension.click(page);
  await popup.emulateMedia({ colorScheme });
  await popup.locator("#site").waitFor();
  await popup.locator(".choices").waitFor();
  await act?.(popup);
  await popup.waitForFunction(() => innerHeight + 1 >= document.body.offsetHeight);
  return image(popup, `${FRAME}; ${style}`);
}

async function compose(name, ...images) {
  await extension.closePopup();
  const sheet = await context.newPage();
  const layout = "display: flex; gap: 22px; align-items: start; width: max-content; padding: 22px; position: relative";
  await sheet.setContent(`<body style="margin: 0"><div style="${layout}">${images.join("")}</div>`);
  await sheet.locator("div").screenshot({ path: path(name), omitBackground: true });
  await sheet.close();
}

try {
  const answerWith = await standInForLists(context, site);
  const wikipedia = LIST_FILES.find(({ id }) => id === "wikipedia");
  answerWith(wikipedia.id, listFile(wikipedia, ["gazette.example"]));
  const options = await extension.openOptions();
  await options.setViewportSize({ width: 760, height: 900 });
  await options.getByRole("button", { name: "Get the outlet lists" }).click();
  await options.getByText("Up to date").waitFor();
  await options.screenshot({ path: path("settings"), scale: "css" });

  const popup = await popupImage(articlePage(RANT), "courier.example", {
    style: "position: absolute; top: 36px; right: 40px",
    async act(view) {
      await view.getByRole("button", { name: "Mark on page" }).click();
      await view.getByRole("button", { name: "Remove marks" }).waitFor();
      await view.locator(".sign summary").first().click();
    },
  });
  const clip = { x: 0, y: 0, width: 1150, height: 630 };
  await compose("popup", await image(page, `${FRAME}; width: 1150px`, { clip }), popup);
  const dark = { colorScheme: "dark" };
  await compose(
    "verdicts",
    await popupImage(articlePage(ARTICLES.reliable), "gazette.example"),
    await popupImage(articlePage(ARTICLES.reliable), "courier.example", dark),
  );
  await extension.store({ server: { address: "http://127.0.0.1:8765/" } });
  await compose(
    "no-verdict",
    await popupImage(UNSCORED.teaser, "courier.example"),
    await popupImage(UNSCORED.not_english, "spiegel.example", dark),
  );

  await page.bringToFront();
  await page.setViewportSize({ width: 1150, height: 640 });
  await page.goto(server.address);
  await page.getByLabel("A link").fill(RANT.paragraphs.join("\n\n"));
  await page.getByLabel("Headline").fill(RANT.title);
  await page.getByRole("button", { name: "Check" }).click();
  await page.locator(".sign summary").first().click();
  await page.screenshot({ path: path("server-page"), fullPage: true, scale: "css" });
} finally {
  await Promise.all([context.close(), server.stop(), site.stop()]);
}
