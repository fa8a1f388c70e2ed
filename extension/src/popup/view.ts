/** Shows the outcome of a check, with the ways forward from it. */

import wording from "@data/wording.json" with { type: "json" };
import { button, byId, type Child, element } from "@view/dom.js";
import { icon, type IconName } from "@view/icons.js";
import { renderFactCheckLink, renderNotice, renderResult, renderWaiting } from "@view/render.js";
import { showBadge } from "../badge";
import { type Outcome, send } from "../messages";
import { askOwnServer } from "../server";
import { loadSetting, type Server } from "../settings";
import { isWebAddress } from "../sites";
import { callPage, type Tab } from "../tab";
import { OBSTACLES, type Offer } from "./notices";

export async function showOutcome(tab: Tab, outcome: Outcome): Promise<void> {
  switch (outcome.kind) {
    case "result": {
      const { title, result, subject } = outcome;
      const isPage = subject !== "selection";
      const offers: Offer[] = isPage && result.reason === "too_short" ? ["server"] : [];
      const verdict = renderResult(wording, result, (index) => callPage(tab.id, "reveal", index));
      const doubt = subject === "doubtful_page" && source("info", "What was checked may not be a whole article");
      show(isPage ? title : "The text you selected", doubt, verdict, ...(await waysForward(tab, offers, title)));
      return;
    }
    case "obstacle": {
      const { offers, ...notice } = OBSTACLES[outcome.obstacle];
      const ways = await waysForward(tab, offers, outcome.obstacle === "not_english" ? outcome.title : "");
      show(outcome.title, renderNotice({ ...notice, reason: outcome.obstacle }), ...ways);
      return;
    }
    case "link": {
      const server = await loadSetting("server");
      if (server) await showServerAnswer(server, outcome.url);
      return;
    }
    case "failure": {
      const notice = renderNotice({
        reason: "failure",
        icon: "info",
        title: "The check failed",
        message: outcome.message,
      });
      show("", notice, ...(await waysForward(tab, ["again", "server"])));
    }
  }
}

/** With a tab, the answer is about that tab's page and goes on its badge. */
async function showServerAnswer(server: Server, url: string, tab?: Tab): Promise<void> {
  const { host } = new URL(server.address);
  show("", renderWaiting(`Asking your server at ${host}…`));
  const answer = await askOwnServer(server, { url: withoutSecrets(url) });
  if (!("verdict" in answer)) {
    const again = button({ class: "button primary" }, () => showServerAnswer(server, url, tab), "Try again");
    show("", renderNotice(answer), row(again, settingsButton("Server settings")));
    return;
  }
  const title = answer.article?.title ?? "";
  const ways = await waysForward(tab, answer.verdict === "unscored" ? ["anyway"] : [], title);
  show(
    title,
    source("server", `Fetched and checked by your server at ${host}`),
    renderResult(wording, answer),
    ...ways,
  );
  if (tab && (await chrome.tabs.get(tab.id)).url === url) await showBadge(tab.id, answer.verdict);
}

function source(name: IconName, words: string): HTMLElement {
  return element("p", { class: "source hint" }, icon(name), words);
}

/** A password or a fragment is never part of what a site is sent, so the server has no use for them. */
function withoutSecrets(address: string): string {
  return Object.assign(new URL(address), { username: "", password: "", hash: "" }).href;
}

/** The row of buttons under a result. A headline adds the fact-check search. */
async function waysForward(tab: Tab | undefined, offers: Offer[], headline = ""): Promise<Child[]> {
  const recheck = (request: "check" | "checkAnyway", label: string) =>
    tab && button({ class: "button primary" }, async () => showOutcome(tab, await send(request)), label);
  const server = tab && offers.includes("server") && isWebAddress(tab.url) ? await serverOffer(tab) : null;
  const buttons = row(
    offers.includes("again") && recheck("check", "Check again"),
    offers.includes("anyway") && recheck("checkAnyway", "Check anyway"),
    server?.button,
    headline !== "" && renderFactCheckLink(wording, headline),
  );
  return [buttons, server && element("p", { class: "hint" }, server.hint)];
}

async function serverOffer(tab: Tab): Promise<{ button: HTMLElement; hint: string }> {
  const server = await loadSetting("server");
  if (!server)
    return { button: settingsButton("Set up a server"), hint: "Your own server may be able to read this page." };
  return {
    button: button({ class: "button" }, () => showServerAnswer(server, tab.url, tab), icon("server"), "Ask my server"),
    hint: `Asking sends only this page’s address to ${new URL(server.address).host}.`,
  };
}

function row(...buttons: Child[]): Child {
  return buttons.some(Boolean) && element("div", { class: "actions" }, ...buttons);
}

function settingsButton(label: string): HTMLElement {
  return button({ class: "button" }, () => chrome.runtime.openOptionsPage(), label);
}

function show(headline: string, ...parts: Child[]): void {
  const view = byId("view", HTMLDivElement);
  // The button that has the focus is about to go.
  if (view.contains(document.activeElement)) view.focus();
  const title = headline !== "" && element("p", { class: "headline", title: headline, dir: "auto" }, headline);
  view.replaceChildren(...[title, ...parts].filter((part) => part instanceof Node));
}
