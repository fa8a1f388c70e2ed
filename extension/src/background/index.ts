/** The background script: it holds the model and answers the popup, the menus and the page scripts. */

import { clearBadge } from "../badge";
import type { Answers, Outcome } from "../messages";
import { activeTab } from "../tab";
import { registerAutomaticChecks } from "./automatic";
import { checkPage, checkSelection } from "./check";
import { createMenus, onMenuClick, takeMenuChoice } from "./menus";

async function answer(request: keyof Answers, senderTabId = chrome.tabs.TAB_ID_NONE): Promise<Outcome | undefined> {
  switch (request) {
    case "check": {
      const tab = await activeTab();
      const choice = takeMenuChoice(tab.id);
      if (choice?.link) return { kind: "link", url: choice.link };
      return choice?.selection ? checkSelection(tab, choice.selection) : checkPage(tab, "asked");
    }
    case "checkAnyway":
      return checkPage(await activeTab(), "anyway");
    case "checkAutomatically":
      // A click may have got there first, and its highlights should stay.
      if (await chrome.action.getBadgeText({ tabId: senderTabId })) return;
      await checkPage({ id: senderTabId, url: "" }, "automatic");
      return;
    case "leftPage":
      await clearBadge(senderTabId);
  }
}

chrome.runtime.onMessage.addListener((request: keyof Answers, sender, respond: (outcome?: Outcome) => void) => {
  answer(request, sender.tab?.id).then(respond, (error: unknown) => {
    respond({ kind: "failure", message: error instanceof Error ? error.message : String(error) });
  });
  return true;
});

chrome.contextMenus.onClicked.addListener(onMenuClick);
chrome.storage.local.onChanged.addListener((changes) => {
  if ("server" in changes) void createMenus();
});
chrome.permissions.onAdded.addListener(registerAutomaticChecks);
chrome.permissions.onRemoved.addListener(registerAutomaticChecks);
for (const start of [chrome.runtime.onInstalled, chrome.runtime.onStartup]) {
  start.addListener(() => {
    void createMenus();
    registerAutomaticChecks();
  });
}
