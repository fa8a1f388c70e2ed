/** The popup. Opening it starts a check. */

import { byId } from "@shared/dom.js";
import { send } from "../messages";
import { showAutomaticSwitch, showRatings } from "./site";
import { showOutcome } from "./view";

async function open(): Promise<void> {
  const parsed = new Promise((resolve) => {
    addEventListener("DOMContentLoaded", resolve);
  });
  const [active] = await chrome.tabs.query({ active: true, currentWindow: true });
  const tab = { id: active?.id ?? chrome.tabs.TAB_ID_NONE, url: active?.url ?? "" };
  const checking = send("check", tab);
  await parsed;
  byId("settings", HTMLButtonElement).addEventListener("click", () => void chrome.runtime.openOptionsPage());
  const outcome = await checking;
  await Promise.all([
    showOutcome(tab, outcome),
    outcome.kind === "link"
      ? showRatings(outcome.url)
      : Promise.all([showRatings(tab.url), showAutomaticSwitch(tab.url)]),
  ]);
}

void open();
