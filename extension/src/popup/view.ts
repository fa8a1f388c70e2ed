/** Shows the outcome of a check, with the ways forward from it. */

import wording from "@data/wording.json" with { type: "json" };
import type { Problem } from "@view/api.js";
import { button, byId, type Child, element } from "@view/dom.js";
import { icon, type IconName } from "@view/icons.js";
import {
  renderAdvice,
  renderFactCheckLink,
  renderNotice,
  renderProblem,
  renderResult,
  renderWaiting,
} from "@view/render.js";
import { checkNow, review } from "../check";
import type { Checked, Outcome } from "../messages";
import { askOwnServer } from "../server";
import { loadSetting, type Server } from "../settings";
import { isWebAddress } from "../sites";
import { callPage, type Tab } from "../tab";
import { correctButton } from "./correct";
import { NO_SIGNS_YET, OBSTACLES, type Offer } from "./notices";
import { outletTools } from "./outlet";
import { marksControl, whatWasRead } from "./text";

/** What a server is asked about: a link, or the page as it was last read. */
type Question = Pick<Checked, "subject" | "url" | "source"> & Partial<Pick<Checked, "result">>;

let shown: Outcome | undefined;

export function shownOutcome(): Outcome | undefined {
  return shown;
}

export async function showOutcome(tab: Tab, outcome: Outcome): Promise<void> {
  // Drawing the same thing again would take the focus from the reader.
  if (shown && spelled(outcome) === spelled(shown)) return;
  if (outcome.kind === "checked") await showChecked(tab, outcome);
  else if (outcome.kind === "link") {
    const server = await loadSetting("server");
    if (server) await showServerAnswer(tab, server, { subject: "link", url: outcome.url });
  } else {
    const notice = renderNotice({
      reason: "failure",
      icon: "info",
      title: "The check failed",
      message: outcome.message,
    });
    show("", notice, row(checkAgainButton(tab)));
  }
}

/** The same for equal outcomes. One that has been through a page comes back with its keys in another order. */
function spelled(outcome: Outcome): string {
  const inOrder = (_: string, value: unknown) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return JSON.stringify(outcome, inOrder);
}

/** The top of what `showChecked` draws, so that nothing moves when the rest arrives. */
export function showAdvice({ subject, title, result }: Checked): void {
  show(title, doubt(subject), renderAdvice(wording, result, NO_SIGNS_YET));
}

async function showChecked(tab: Tab, checked: Checked): Promise<void> {
  const { subject, title, url, result, obstacle, server } = checked;
  const offers = offersFor(checked);
  const asking = offers.includes("server") && isWebAddress(url) ? await serverOffer(tab, checked) : null;
  const marks = marksControl(tab.id, checked);
  // The advice does not wait for the settings that these need.
  const tools = element("div");
  void outletTools(result).then((made) => {
    tools.replaceWith(made || "");
  });
  const canSearch = title !== "" && (!obstacle || obstacle === "not_english" || obstacle === "teaser");
  show(
    subject === "selection" ? "The text you selected" : title,
    doubt(subject),
    server && source("server", `Fetched and checked by your server at ${server.host}`),
    renderResult(wording, result, {
      notice: obstacle && { ...OBSTACLES[obstacle], reason: obstacle },
      onPassage: marks.reveal,
      outletTools: tools,
    }),
    row(
      offers.includes("again") && checkAgainButton(tab),
      offers.includes("anyway") && checkAnywayButton(tab, checked),
      asking?.button,
      marks.button,
      canSearch && renderFactCheckLink(wording, title),
      correctButton({ ...checked, url: url && withoutSecrets(url) }, result),
    ),
    asking && element("p", { class: "hint" }, asking.hint),
    whatWasRead(checked),
  );
  shown = checked;
}

function offersFor({ subject, result, obstacle, server, source }: Checked): Offer[] {
  if (obstacle) return OBSTACLES[obstacle].offers;
  if (subject === "selection" || result.verdict !== "unscored") return [];
  if (server) return source ? ["anyway"] : [];
  return result.reason === "too_short" ? ["server"] : [];
}

function checkAgainButton(tab: Tab): HTMLElement {
  return button({ class: "button primary" }, () => checkAgain(tab), "Check again");
}

function checkAnywayButton(tab: Tab, { source, obstacle }: Checked): HTMLElement {
  const insist = async () => {
    await callPage({ tabId: tab.id, frameId: source?.frameId }, "insist");
    await checkAgain(tab);
  };
  return button({ class: obstacle === "frame" ? "button" : "button primary" }, insist, "Check anyway");
}

async function checkAgain(tab: Tab): Promise<void> {
  show("", renderWaiting("Reading the page…"));
  await showOutcome(tab, await checkNow(tab));
}

async function serverOffer(tab: Tab, question: Question): Promise<{ button: HTMLElement; hint: string }> {
  const server = await loadSetting("server");
  if (!server)
    return { button: settingsButton("Set up a server"), hint: "Your own server may be able to read this page." };
  return {
    button: button({ class: "button" }, () => showServerAnswer(tab, server, question), icon("server"), "Ask my server"),
    hint: `Asking sends only this page’s address to ${new URL(server.address).host}.`,
  };
}

async function showServerAnswer(tab: Tab, server: Server, question: Question): Promise<void> {
  const { host } = new URL(server.address);
  show("", renderWaiting(`Asking your server at ${host}…`));
  const answer = await askOwnServer(server, { url: withoutSecrets(question.url) });
  if (!("verdict" in answer)) {
    const again = button({ class: "button primary" }, () => showServerAnswer(tab, server, question), "Try again");
    // What the lists here say of the outlet still holds.
    const { advice, ground, outlet } = question.result ?? (answer as Problem);
    show(
      "",
      renderProblem(wording, { ...answer, advice, ground, outlet }),
      row(again, settingsButton("Server settings")),
    );
    return;
  }
  const { article = { title: "", text: "" }, ...result } = answer;
  const { outlet } = result;
  const isLink = question.subject === "link";
  // A link may have sent the server on to another site.
  const wasSentOn = isLink && outlet && !`.${new URL(question.url).hostname}`.endsWith(`.${outlet.site}`);
  const checked: Checked = {
    kind: "checked",
    subject: isLink ? "link" : "page",
    url: wasSentOn ? `https://${outlet.site}/` : question.url,
    ...article,
    result,
    server: { host, outlet },
    source: question.source,
  };
  await showOutcome(tab, await review(tab, checked));
}

function doubt(subject: Checked["subject"]): Child {
  return subject === "doubtful_page" && source("info", "What was checked may not be a whole article");
}

function source(name: IconName, words: string): HTMLElement {
  return element("p", { class: "source hint" }, icon(name), words);
}

/** A password or a fragment is never part of what a site is sent, so the server has no use for them. */
function withoutSecrets(address: string): string {
  return Object.assign(new URL(address), { username: "", password: "", hash: "" }).href;
}

function row(...buttons: Child[]): Child {
  return buttons.some(Boolean) && element("div", { class: "actions" }, ...buttons);
}

function settingsButton(label: string): HTMLElement {
  return button({ class: "button" }, () => chrome.runtime.openOptionsPage(), label);
}

function show(headline: string, ...parts: Child[]): void {
  shown = undefined;
  const view = byId("view", HTMLDivElement);
  // The button that has the focus is about to go.
  if (view.contains(document.activeElement)) view.focus();
  const title = headline !== "" && element("p", { class: "headline", title: headline, dir: "auto" }, headline);
  const nameOf = (fold: HTMLElement) => fold.dataset.sign ?? fold.className;
  const opened = Array.from(view.querySelectorAll<HTMLElement>("details[open]"), nameOf);
  view.replaceChildren(...[title, ...parts].filter((part) => part instanceof Node));
  for (const fold of view.querySelectorAll("details")) fold.open ||= opened.includes(nameOf(fold));
}
