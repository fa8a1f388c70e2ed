import { readFileSync } from "node:fs";

import Papa from "papaparse";

import { expect, expectAccessible, test } from "./support/fixtures.js";
import { articlePage, ARTICLES } from "./support/pages.js";

async function correct(popup, ...labels) {
  await popup.getByRole("button", { name: "This is wrong" }).click();
  for (const name of labels) await popup.getByRole("button", { name, exact: true }).click();
}

test("corrections are saved with a label, exported as a safe table, and deleted", async ({ check, extension }) => {
  const title = '=HYPERLINK("x"), said the café';
  let popup = await check(articlePage({ ...ARTICLES.reliable, title }), "http://www.courier.example/bridge");
  await correct(popup, "Satire", "Undo", "Unreliable");
  await expect(popup.getByText("Saved as unreliable")).toBeVisible();
  await expectAccessible(popup);
  popup = await check(articlePage(ARTICLES.satire), "http://gazette.example/joke");
  await correct(popup, "Reliable");
  await expect(popup.getByText("Saved as reliable")).toBeVisible();
  await extension.closePopup();

  const options = await extension.openOptions();
  await expect(options.locator("#corrections li")).toHaveCount(2);
  await options.getByRole("button", { name: `Remove ${ARTICLES.satire.title}` }).click();
  await expect(options.locator("#corrections li")).toHaveCount(1);
  const downloading = options.waitForEvent("download");
  await options.getByRole("button", { name: "Export" }).click();
  const csv = readFileSync(await (await downloading).path(), "utf8");
  expect(Papa.parse(csv, { header: true, skipEmptyLines: true }).data).toEqual([
    {
      title: `'${title}`,
      text: expect.stringContaining(ARTICLES.reliable.paragraphs.at(-1)),
      label: "unreliable",
      url: "http://www.courier.example/bridge",
      outlet: "courier.example",
    },
  ]);

  options.once("dialog", (dialog) => dialog.accept());
  await options.getByRole("button", { name: "Delete all" }).click();
  await expect(options.locator("#corrections li")).toHaveCount(0);
});
