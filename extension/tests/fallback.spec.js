import { expect, expectAccessible, expectReason, expectVerdict, test } from "./support/fixtures.js";
import { articlePage, ARTICLES, paywalled, story, UNSCORED } from "./support/pages.js";
import { startServer } from "./support/programs.js";
import { Site } from "./support/site.js";

const CORS = { "Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "Authorization, Content-Type" };

/** A stand-in server, which `answer` may leave hanging. */
function fakeServer(site, answer) {
  site.serve(
    (request, response) => (request.method === "OPTIONS" ? response.writeHead(204, CORS).end() : answer(response)),
    "/fake/v1/classify",
  );
  return { address: `${site.origin}/fake/`, token: "" };
}

const json = (status, body) => (response) =>
  response.writeHead(status, { ...CORS, "Content-Type": "application/json" }).end(JSON.stringify(body));
const ask = (popup) => popup.getByRole("button", { name: "Ask my server" }).click();

async function fillServer(options, address, token = "") {
  await options.getByLabel("Address", { exact: true }).fill(address);
  await options.getByLabel("Token").fill(token);
}

async function agreeAndSave(options) {
  await options.getByLabel("When I ask").check();
  await options.getByRole("button", { name: "Save and test" }).click();
}

test("a teaser goes to the real server, once it is set up", async ({ check, extension, page, server }) => {
  let popup = await check(paywalled);
  await expect(popup.getByRole("button", { name: "Ask my server" })).toHaveCount(0);
  const opening = extension.context.waitForEvent("page");
  await popup
    .getByRole("button", { name: "Set up a server" })
    .dispatchEvent("click")
    .catch(() => {});
  const options = await opening;
  await fillServer(options, new URL(server.address).host);
  await agreeAndSave(options);
  await expect(options.locator("#server-status")).toHaveText("Saved. The server answers.");
  await expectAccessible(options);

  popup = await extension.click(page);
  await ask(popup);
  await expectVerdict(popup, "reliable");
  await expect(popup.getByText("checked by your server at 127.0.0.1")).toBeVisible();
  await expect(popup.locator(".headline")).toHaveText(ARTICLES.reliable.title);
  await expect.poll(() => extension.badge()).toBe("–");
  await expectAccessible(popup);

  popup = await extension.click(page);
  await expectVerdict(popup, "reliable");
  await expect(popup.getByText("checked by your server at 127.0.0.1")).toBeVisible();
  await page.evaluate((html) => document.querySelector("main").setHTMLUnsafe(html), story(ARTICLES.unreliable));
  await expectVerdict(popup, "unreliable");
  await expect(popup.getByText("checked by your server")).toHaveCount(0);
});

test("the server's verdict on a page that the browser could not load stays too", async ({
  extension,
  page,
  server,
  site,
}) => {
  await extension.store({ server: { address: server.address, token: "" } });
  const url = site.serve((request, response) =>
    request.headers["sec-fetch-dest"]
      ? response.destroy()
      : response.setHeader("Content-Type", "text/html").end(articlePage(ARTICLES.unreliable)),
  );
  await page.goto(url).catch(() => page.waitForURL("chrome-error://**"));
  await ask(await extension.click(page, url));
  await expectVerdict(extension.popup, "unreliable");
  await expectVerdict(await extension.click(page, url), "unreliable");
  expect(await extension.badge()).toBe("!");
});

test("nothing is saved or sent without agreement, and taking it back forgets the server", async ({
  extension,
  site,
}) => {
  const stored = () => extension.worker.evaluate(() => chrome.storage.local.get());
  const options = await extension.openOptions();
  await fillServer(options, fakeServer(site, json(500, {})).address);
  await options.getByRole("button", { name: "Save and test" }).click();
  await expect(options.getByLabel("When I ask")).toBeFocused();
  expect(await stored()).not.toHaveProperty("server");
  expect(site.requests.filter(({ url }) => url.includes("/fake/"))).toEqual([]);

  await agreeAndSave(options);
  await expect.poll(stored).toHaveProperty("server");
  await options.getByLabel("When I ask").uncheck();
  await expect.poll(stored).not.toHaveProperty("server");
});

test("it sends the address alone, and only when asked", async ({ check, extension, site }) => {
  await extension.store({ server: fakeServer(site, json(502, { error: { code: "refused", message: "<b>No.</b>" } })) });
  const popup = await check(paywalled, "/story");
  const posts = () => site.requests.filter(({ method }) => method === "POST");
  expect(posts().filter(({ url }) => url.startsWith(site.origin))).toEqual([]);

  await ask(popup);
  await expect(popup.getByText("<b>No.</b>")).toBeVisible();
  const { body, headers } = posts().at(-1);
  expect(JSON.parse(body)).toEqual({ url: `${site.origin}/story` });
  expect(headers).not.toHaveProperty("cookie");
  expect(headers).not.toHaveProperty("referer");
});

test("a server with a token refuses a wrong one and takes the right one", async ({ check, extension }) => {
  const token = "correct-horse-battery-staple";
  const server = await startServer("--token", token);
  try {
    await extension.store({ server: { address: server.address, token: "wrong" } });
    const popup = await check(paywalled);
    await ask(popup);
    await expectReason(popup, "server_token");
    await extension.store({ server: { address: server.address, token } });
    const second = await check(paywalled);
    await ask(second);
    await expectVerdict(second, "reliable");
  } finally {
    await server.stop();
  }
});

test("a server that is down, slow or something else gets a clear message", async ({ check, extension, site }) => {
  const stopped = await Site.start();
  stopped.stop();
  const servers = {
    server_down: () => ({ address: `${stopped.origin}/`, token: "" }),
    server_slow: () => fakeServer(site, () => {}),
    server_unknown: () => fakeServer(site, json(200, { hello: "world" })),
  };
  for (const [reason, server] of Object.entries(servers)) {
    await extension.store({ server: server() });
    const popup = await check(UNSCORED.teaser);
    if (reason === "server_slow") {
      await popup.evaluate(() => (AbortSignal.timeout = AbortSignal.timeout.bind(AbortSignal, 100)));
    }
    await ask(popup);
    await expectReason(popup, reason);
    await expect(popup.getByRole("button", { name: "Try again" })).toBeVisible();
  }
});

test("the menu for links appears once a server is set, and asks it", async ({ extension, page, server, site }) => {
  const hasMenu = (id) =>
    extension.worker.evaluate(
      (menu) =>
        chrome.contextMenus.update(menu, {}).then(
          () => true,
          () => false,
        ),
      id,
    );
  await expect.poll(() => hasMenu("selection")).toBe(true);
  await expect.poll(() => hasMenu("link")).toBe(false);
  await extension.store({ server: { address: server.address, token: "" } });
  await expect.poll(() => hasMenu("link")).toBe(true);

  await page.goto(site.serve(UNSCORED.not_article));
  const popup = await extension.clickMenu(page, {
    menuItemId: "link",
    linkUrl: site.serve(articlePage(ARTICLES.unreliable)),
  });
  await expectVerdict(popup, "unreliable");
  expect(await extension.badge()).toBe("");
});
