import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

import { BUILT } from "./support/build.js";
import { expect, test } from "./support/fixtures.js";
import { ARTICLES } from "./support/pages.js";

const FOLDER = join(BUILT, "module");

test.beforeAll(({ site }) => site.serveFolder(FOLDER, "/module"));

test("the example page loads a model folder and classifies, and names a folder that is not one", async ({
  page,
  site,
}) => {
  await page.goto(`${site.origin}/module/index.html`);
  await page.getByLabel("Headline").fill(ARTICLES.unreliable.title);
  await page.getByLabel("Text").fill(ARTICLES.unreliable.text);
  await page.getByRole("button").click();
  await expect(page.getByRole("status")).toContainText('"verdict": "unreliable"');

  await page.getByLabel("Model folder").fill("nowhere");
  await page.getByRole("button").click();
  await expect(page.getByRole("status")).toContainText("nowhere/ is not a model folder");
});

test("the module runs in Node", async ({ site }) => {
  const script = `import { loadClassifier } from "./snifftest.js";
    const classifier = await loadClassifier("${site.origin}/module/model");
    console.log((await classifier.classify(${JSON.stringify(ARTICLES.reliable)})).verdict);`;
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], {
    cwd: FOLDER,
  });
  expect(stdout).toBe("reliable\n");
});
