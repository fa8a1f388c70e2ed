/**
 * For pytest, which trains the models: builds the extension with MODEL into OUT, clicks on each article given as
 * JSON on standard input, and prints the popup's verdicts.
 */

import { join } from "node:path";
import { json } from "node:stream/consumers";

import { build } from "./build.js";
import { Extension, launchChromium } from "./chromium.js";
import { articlePage } from "./pages.js";
import { Site } from "./site.js";

const { OUT } = process.env;
build({ OUT });
const site = await Site.start();
const context = await launchChromium(site);
try {
  const extension = await Extension.install(context, join(OUT, "chrome"));
  const page = await context.newPage();
  for (const { title, text } of await json(process.stdin)) {
    await extension.closePopup();
    await page.goto(site.serve(articlePage({ title, paragraphs: text.split("\n") })));
    console.log(await (await extension.click(page)).locator("[data-verdict]").getAttribute("data-verdict"));
  }
} finally {
  await context.close();
  site.stop();
}
