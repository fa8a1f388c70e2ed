/** The popup. Opening it starts a check, and it follows the page for as long as it is open. */

import { byId } from "@view/dom.js";
import { checkNow, checkSelection, failure, prepare, review } from "../check";
import { onOutletsChanged } from "../check/outlets";
import { type Choice, takeMenuChoice } from "../menu-choice";
import type { Checked, News, Outcome } from "../messages";
import { activeTab, callPage, type Tab } from "../tab";
import { showSiteSwitches } from "./site";
import { showAdvice, showOutcome, shownOutcome } from "./view";

const parsed = new Promise((resolve) => {
  addEventListener("DOMContentLoaded", resolve);
});

async function open(): Promise<void> {
  // The browser answers in order, so the tab is asked for ahead of the model's files.
  const finding = Promise.all([activeTab(), takeMenuChoice()]);
  const recalling = recall();
  const [tab, chosen] = await finding;
  const choice = (chosen?.tabId ?? tab.id) === tab.id ? chosen : undefined;
  const checking = choice ? checkChoice(tab, choice) : recalling.then((kept) => kept ?? checkNow(tab, preview));
  const shown = Promise.all([checking, parsed]).then(([outcome]) => showOutcome(tab, outcome));

  // It asks the page, since the news may be older than what its own check found.
  chrome.runtime.onMessage.addListener(({ followed }: Partial<News>) => {
    if (!choice && followed === tab.id) void shown.then(() => checkNow(tab)).then((now) => showOutcome(tab, now));
  });
  onOutletsChanged(async () => {
    await shown;
    const outcome = shownOutcome();
    if (outcome?.kind === "checked") await showOutcome(tab, await review(tab, outcome));
  });

  await parsed;
  byId("settings", HTMLButtonElement).addEventListener("click", () => void chrome.runtime.openOptionsPage());
  await shown;
  if (!choice?.link) await showSiteSwitches(tab.url);
}

/** A story that was checked before needs neither the lists nor the model. */
async function recall(): Promise<Checked | undefined> {
  const tabId = Number(new URLSearchParams(location.search).get("checked"));
  const kept = tabId ? await callPage({ tabId, frameId: 0 }, "recall") : undefined;
  if (!kept) prepare();
  return kept;
}

async function preview(checked: Checked): Promise<void> {
  await parsed;
  showAdvice(checked);
  // A timer that is set in a frame runs once that frame is drawn.
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
}

async function checkChoice(tab: Tab, { link, frameId = 0, selection = "" }: Choice): Promise<Outcome> {
  return link ? { kind: "link", url: link } : checkSelection(tab.id, frameId, selection).catch(failure);
}

void open();
