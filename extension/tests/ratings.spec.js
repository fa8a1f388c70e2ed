import { findRating } from "../src/ratings/lookup";
import { parseRatings } from "../src/ratings/parse";
import { expect, expectAccessible, expectVerdict, test } from "./support/fixtures.js";
import { articlePage, ARTICLES } from "./support/pages.js";
import { SHARED, skipWithoutShared } from "./support/saved-pages.js";

const LIST = "domain,rating\ncourier.example,Mixed\nblogs.courier.example,Low\nhost.example/humour,Satire\n";
const rate = (csv, url) => findRating({ name: "list", ...parseRatings(csv) }, url)?.rating;

async function importList(extension, file) {
  const options = await extension.openOptions();
  await options.getByLabel("Add a list").setInputFiles(file);
  return options;
}

const csvFile = (name, text, encoding) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text, encoding) });

test("subdomains match, and an entry with a path matches only that path", () => {
  const expected = {
    "https://courier.example/": "Mixed",
    "https://www.sport.courier.example:8443/a?b": "Mixed",
    "https://ann.blogs.courier.example/": "Low",
    "https://host.example/humour": "Satire",
    "https://host.example/Humour/cats": "Satire",
    "https://host.example/humourless": undefined,
    "https://host.example/": undefined,
    "https://notcourier.example/": undefined,
    "https://courier.example.org/": undefined,
    "https://constructor/": undefined,
  };
  for (const [url, rating] of Object.entries(expected)) expect(rate(LIST, url), url).toBe(rating);
});

test("lists are read as people save them", () => {
  for (const csv of [
    "Domain;Rating\r\n\r\nhttps://www.Courier.example/;Mixed\r\n",
    "Outlets we have rated\n\nName\tWebsite\tCategory\nThe Courier\t courier.example \tMixed",
    'sep=,\n"rating","domain"\n"Mixed","*.courier.example"',
    "domain,rating\r\na.example,Low\r\nb.example,Low\ncourier.example,Mixed\r\n",
    "courier.example,Mixed\nother.example,Low",
  ]) {
    expect(rate(csv, "https://courier.example/story"), csv).toBe("Mixed");
  }
});

test("unusable rows are counted, and an unusable file is refused with the cause", () => {
  expect(parseRatings(`${LIST}not a domain,Low\nblank.example,\n`)).toMatchObject({ count: 3, skipped: [5, 6] });
  expect(rate(`${LIST}courier.example,High`, "https://courier.example")).toBe("Mixed; High");
  expect(() => parseRatings("")).toThrow("a column named “domain”");
  expect(() => parseRatings("domain,owner,city\na.example,b,c")).toThrow("No column is named “rating”");
  expect(() => parseRatings('domain,rating\na.example,"Low\nb.example,High')).toThrow("row 2 is never closed");
});

test("the popup shows the outlet's entry apart from the verdict, which it does not change", async ({
  check,
  extension,
}) => {
  const options = await importList(
    extension,
    csvFile("Press watch.csv", "\uFEFFdomain,rating\ncourier.example,<i>Très</i> low", "utf16le"),
  );
  await expect(options.locator("#ratings-status")).toHaveText("Imported 1 rating from Press watch.csv.");

  const popup = await check(articlePage(ARTICLES.reliable), "http://news.courier.example/bridge");
  await expect(popup.locator(".rating")).toContainText("courier.example: <i>Très</i> low");
  await expect(popup.locator(".rating")).toContainText("Press watch");
  await expectVerdict(popup, "reliable");
  await expectAccessible(popup);

  await extension.closePopup();
  await options.getByRole("button", { name: "Remove Press watch" }).click();
  await expect(options.locator("#lists li")).toHaveCount(0);
});

test("a file that cannot be read leaves the earlier list in place", async ({ extension }) => {
  const options = await importList(extension, csvFile("list.csv", LIST));
  await expect(options.locator("#lists")).toContainText("3 ratings");
  await options
    .getByLabel("Add a list")
    .setInputFiles(csvFile("list.csv", "domain,rating\na.example,Très bas", "latin1"));
  await expect(options.locator("#ratings-status")).toContainText("Row 2 is not in UTF-8");
  await expect(options.locator("#lists")).toContainText("3 ratings");
});

test("CRED-1 loads as it is", async ({ extension }) => {
  skipWithoutShared();
  const options = await importList(extension, `${SHARED}/resources/cred1.csv`);
  await expect(options.locator("#ratings-status")).toContainText(/Imported 2,6\d\d ratings/);
});
