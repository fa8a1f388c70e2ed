import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { unzipSync } from "fflate";

import { build, BUILT, ROOT } from "./support/build.js";
import { Extension, launchChromium } from "./support/chromium.js";
import { expect, expectAccessible, expectVerdict, test } from "./support/fixtures.js";
import { articlePage, ARTICLES } from "./support/pages.js";

const ZIPS = ["snifftest-chrome.zip", "snifftest-firefox.zip"];

test("each package is under 3 MB, and a second build in another time zone gives the same bytes", () => {
  const OUT = test.info().outputPath();
  build({ OUT, TZ: "Pacific/Auckland" });
  for (const name of ZIPS) {
    const zip = readFileSync(join(BUILT, name));
    expect(zip.length).toBeLessThan(3e6);
    expect(zip.equals(readFileSync(join(OUT, name)))).toBe(true);
    expect(Object.keys(unzipSync(zip))).toContain("manifest.json");
    expect(Buffer.from(unzipSync(zip)["model/NOTICE.txt"]).toString()).toContain("non-commercial");
    expect(Object.keys(unzipSync(zip))).not.toContain("model/model.tflite");
  }
});

test("a user's own model is bundled and used: one that is never sure says so, in grey", async ({ site }, info) => {
  const MODEL = info.outputPath("my model");
  cpSync(join(ROOT, "snifftest/model"), MODEL, { recursive: true });
  const settings = JSON.parse(readFileSync(join(MODEL, "settings.json"), "utf8"));
  writeFileSync(
    join(MODEL, "settings.json"),
    JSON.stringify({ ...settings, version: "mine-1", thresholds: { reliable: -1, flagged: 2 } }),
  );
  build({ MODEL, OUT: info.outputPath("dist") });

  const context = await launchChromium(site);
  const extension = await Extension.install(context, info.outputPath("dist/chrome"));
  const page = await context.newPage();
  await page.goto(site.serve(articlePage(ARTICLES.unreliable)));
  const popup = await extension.click(page);
  await expectVerdict(popup, "unsure");
  await expect.poll(() => extension.badge()).toBe("–");
  await expectAccessible(popup);
  await extension.closePopup();
  await expect((await extension.openOptions()).locator("footer")).toContainText("with model mine-1");
  await context.close();
});

test("a folder that is not a model, or is damaged, stops the build with the reason", () => {
  const MODEL = test.info().outputPath("model");
  cpSync(join(ROOT, "snifftest/model"), MODEL, { recursive: true });
  appendFileSync(join(MODEL, "vocabulary.json"), " ");
  expect(() => build({ MODEL, OUT: test.info().outputPath("dist") })).toThrow(/vocabulary.json is not the file/);
  expect(() => build({ MODEL: ROOT, OUT: test.info().outputPath() })).toThrow(
    /is not a model folder: it has no settings.json/,
  );
});
