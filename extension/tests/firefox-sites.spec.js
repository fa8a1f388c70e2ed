/** What Firefox does its own way: site access, its prompts, and drawing marks on links. */

import { drawnMarks, FEED, FEED_MARKS, ratingLists } from "./support/links.js";
import { expect, inFirefox as test, LACKS_FIREFOX } from "./support/readers.js";

test.skip(...LACKS_FIREFOX);

let firefox;

const inPage = (action, ...args) => firefox.run("content", action, ...args);
const granted = () => inPage(() => window.browser.permissions.getAll());
const textOf = (selector) => inPage((selector) => document.querySelector(selector).textContent, selector);

async function openSettings(reader) {
  const address = (id) => globalThis.WebExtensionPolicy.getByID(id).getURL("options.html");
  await reader.open(await firefox.run("chrome", address, reader.id));
  await expect.poll(() => textOf("#versions")).not.toBe("");
}

/** A real click, since Firefox prompts for nothing less. */
async function click(selector) {
  const found = await inPage((selector) => document.querySelector(selector), selector);
  await firefox.send("WebDriver:ElementClick", { id: Object.values(found)[0] });
}

async function answerPrompt(which) {
  const answer = (which) => {
    const { panel } = window.PopupNotifications;
    window.PopupNotifications.buttonDelay = 0;
    return panel.state === "open" && !panel.firstElementChild[which].click();
  };
  await expect.poll(() => firefox.run("chrome", answer, which)).toBe(true);
}

async function tickInPopup(reader, label) {
  await reader.click();
  const find = (label) => [...document.querySelectorAll("label")].some((each) => each.textContent === label);
  await expect.poll(() => firefox.inPopup(find, label)).toBe(true);
  await firefox.run(
    "chrome",
    async (label) => {
      const popup = document.querySelector(".webextension-popup-browser").browsingContext.currentWindowGlobal;
      const commands = popup.getActor("MarionetteCommands");
      const box = await commands.findElement("xpath", `//label[.="${label}"]/input`, {});
      await commands.clickElement(box, { toJSON: () => ({}) }).catch(() => {});
    },
    label,
  );
}

test.beforeEach(({ reader }) => ({ firefox } = reader));

test("in Firefox, one site is allowed from the popup, and unticking every site turns it off too", async ({
  reader,
  site,
}) => {
  await reader.open(site.serve(FEED, "http://www.feed.example/"));
  await reader.store({ ratingLists });
  await tickInPopup(reader, "Mark doubtful links on feed.example");
  // The popup would hide the prompt.
  await expect.poll(() => reader.shown()).toBeNull();
  await answerPrompt("button");
  await expect.poll(() => inPage(drawnMarks)).toEqual(FEED_MARKS);

  const strict = { "Content-Type": "text/html", "Content-Security-Policy": "default-src 'none'" };
  await reader.open(
    site.serve((request, response) => response.writeHead(200, strict).end(FEED), "http://edition.feed.example/"),
  );
  await expect.poll(() => inPage(drawnMarks)).toEqual(FEED_MARKS);
  const origin = await inPage(() => document.querySelector("#short"));
  await firefox.send("WebDriver:PerformActions", {
    actions: [{ type: "pointer", id: "mouse", actions: [{ type: "pointerMove", origin, x: 0, y: 0 }] }],
  });
  await expect.poll(() => inPage(() => document.querySelectorAll("snifftest-note").length)).toBe(1);

  await openSettings(reader);
  expect(await textOf("#links-sites")).toContain("feed.example");
  await click("#links-everywhere");
  await answerPrompt("button");
  await expect.poll(async () => (await granted()).origins).toContain("https://*/*");
  await click("#links-everywhere");
  await expect.poll(async () => (await granted()).origins).toEqual([]);
  await expect.poll(() => textOf("#links-sites")).toBe("");
});

test("in Firefox, a server is saved only with the browser's consent, which goes with it", async ({
  reader,
  server,
}) => {
  await reader.grant("remove", { data_collection: ["browsingActivity"] });
  await openSettings(reader);
  await inPage((address) => {
    document.querySelector("#address").value = address;
    document.querySelector("#agree").checked = true;
  }, server.address);
  for (const [answer, status] of [
    ["secondaryButton", "Not saved"],
    ["button", "The server answers"],
  ]) {
    await click("#server .primary");
    await answerPrompt(answer);
    await expect.poll(() => textOf("#server-status")).toContain(status);
  }
  expect((await granted()).data_collection).toEqual(["browsingActivity"]);
  await click("#forget");
  await expect.poll(async () => (await granted()).data_collection).toEqual([]);
});
