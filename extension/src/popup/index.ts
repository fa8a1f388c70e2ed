/** The popup. Opening it starts a check, and it follows the page for as long as it is open. */

import { byId } from "@view/dom.js";
import { type Choice, takeMenuChoice } from "../menu-choice";
import { type News, type Outcome, send } from "../messages";
import { activeTab, callPage, type Tab } from "../tab";
import { showSiteSwitches } from "./site";
import { showOutcome, shownOutcome } from "./view";

async function open(): Promise<void> {
  const parsed = new Promise((resolve) => {
    addEventListener("DOMContentLoaded", resolve);
  });
  const [tab, chosen] = await Promise.all([activeTab(), takeMenuChoice()]);
  const choice = (chosen?.tabId ?? tab.id) === tab.id ? chosen : undefined;
  const checking = choice ? checkChoice(tab, choice) : checkPage(tab);
  const shown = Promise.all([checking, parsed]).then(([outcome]) => showOutcome(tab, outcome));

  async function hear(message: News): Promise<void> {
    await shown;
    const outcome = shownOutcome();
    if (message.news === "followed") {
      if (!choice && message.tabId === tab.id) await showOutcome(tab, message.outcome);
    } else if (outcome?.kind === "checked") await showOutcome(tab, await send("review", tab, outcome));
  }
  chrome.runtime.onMessage.addListener((message: News | object) => {
    if ("news" in message) void hear(message);
  });

  await parsed;
  byId("settings", HTMLButtonElement).addEventListener("click", () => void chrome.runtime.openOptionsPage());
  await shown;
  if (!choice?.link) await showSiteSwitches(tab.url);
}

/** A story that was checked before needs neither the background script nor the model. */
async function checkPage(tab: Tab): Promise<Outcome> {
  return (await callPage({ tabId: tab.id, frameId: 0 }, "recall")) ?? send("check", tab);
}

async function checkChoice(tab: Tab, { link, frameId = 0, selection = "" }: Choice): Promise<Outcome> {
  return link ? { kind: "link", url: link } : send("checkSelection", tab.id, frameId, selection);
}

void open();
