/** The background script: it holds the model and answers the popup, the menus and the page scripts. */

import { clearBadge } from "../badge";
import type { Message, Outcome } from "../messages";
import { registerAutomaticChecks } from "./automatic";
import { checkPage, checkSelection } from "./check";
import { createMenus, onMenuClick, takeMenuChoice } from "./menus";

async function answer({ name, tab }: Message, senderTabId: number | undefined): Promise<Outcome | undefined> {
  if (name === "check" && tab) {
    const choice = takeMenuChoice(tab.id);
    if (choice?.link) return { kind: "link", url: choice.link };
    return choice?.selection ? checkSelection(tab, choice.selection) : checkPage(tab, "asked");
  }
  if (name === "checkAnyway" && tab) return checkPage(tab, "anyway");
  if (senderTabId === undefined) return;
  if (name === "checkAutomatically") await checkPage({ id: senderTabId, url: "" }, "automatic");
  if (name === "leftPage") await clearBadge(senderTabId);
}

chrome.runtime.onMessage.addListener((message: Message, sender, respond: (outcome?: Outcome) => void) => {
  answer(message, sender.tab?.id).then(respond, (error: unknown) => {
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
