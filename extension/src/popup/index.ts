/** The popup. Opening it starts a check. */

import { byId } from "@view/dom.js";
import { send } from "../messages";
import { activeTab } from "../tab";
import { showSiteSwitches } from "./site";
import { showOutcome } from "./view";

async function open(): Promise<void> {
  const checking = send("check");
  const parsed = new Promise((resolve) => {
    addEventListener("DOMContentLoaded", resolve);
  });
  const [tab] = await Promise.all([activeTab(), parsed]);
  byId("settings", HTMLButtonElement).addEventListener("click", () => void chrome.runtime.openOptionsPage());
  const outcome = await checking;
  void showOutcome(tab, outcome);
  if (outcome.kind !== "link") void showSiteSwitches(tab.url);
}

void open();
