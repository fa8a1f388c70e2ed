/** What only Firefox needs tested. The cases that both browsers share are written once, with `inBothBrowsers`. */

import { paywalled, UNSCORED } from "./support/pages.js";
import { inFirefox as test, LACKS_FIREFOX } from "./support/readers.js";

test.skip(...LACKS_FIREFOX);

test("in Firefox, the keyboard shortcut checks the page", async ({ reader, site }) => {
  await reader.open(site.serve(UNSCORED.teaser));
  const [ALT, SHIFT] = ["\uE00A", "\uE008"];
  await reader.pressKeys("chrome", ALT, SHIFT, "k");
  await reader.expectShown({ verdict: "unscored", reason: "teaser" });
});

test("in Firefox, a teaser goes to the real server, whose verdict stays", async ({ reader, server, site }) => {
  await reader.store({ server: { address: server.address, token: "" } });
  await reader.open(site.serve(paywalled));
  await reader.click();
  await reader.press("Ask my server");
  await reader.expectShown({ reason: "server_consent" });
  await reader.grant("add", { data_collection: ["browsingActivity"] });
  await reader.press("Try again");
  await reader.expectShown({ verdict: "reliable" });
  await reader.click();
  await reader.expectShown({ verdict: "reliable" });
});
