/** The background script: it holds the model and answers the popup, the menus and the page scripts. */

import { clearBadge } from "../badge";
import type { Outcome } from "../messages";
import { siteOf } from "../outlets/address";
import { activeTab } from "../tab";
import { checkPage, checkSelection } from "./check";
import { setUpLists, subscribe, updateLists } from "./lists";
import { createMenus, onMenuClick, takeMenuChoice } from "./menus";
import { watchSiteAccess } from "./site-access";

export type Requests = ReturnType<typeof requests>;

/** What `send` can ask for. `tabId` is the tab of the page script that asks. */
function requests(tabId: number) {
  return {
    subscribe,
    updateLists,
    /** Checks what the context menu just pointed at, or else the active tab. */
    async check(): Promise<Outcome> {
      const tab = await activeTab();
      const choice = takeMenuChoice(tab.id);
      if (choice?.link) return { kind: "link", url: choice.link };
      return (choice?.selection ? checkSelection(tab, choice.selection) : checkPage(tab, "asked")).catch(failure);
    },
    checkAnyway: async () => checkPage(await activeTab(), "anyway").catch(failure),
    async checkAutomatically() {
      // A click may have got there first, and its highlights should stay.
      if (!(await chrome.action.getBadgeText({ tabId }))) await checkPage({ id: tabId, url: "" }, "automatic");
    },
    siteOf,
    leftPage: () => clearBadge(tabId),
  };
}

function failure(error: unknown): Outcome {
  return { kind: "failure", message: error instanceof Error ? error.message : String(error) };
}

chrome.runtime.onMessage.addListener(({ name, args }: { name: keyof Requests; args: never[] }, sender, respond) => {
  const request: (...args: never[]) => unknown = requests(sender.tab?.id ?? chrome.tabs.TAB_ID_NONE)[name];
  void Promise.resolve(request(...args)).then(respond, () => {
    respond();
  });
  return true;
});

setUpLists();
chrome.contextMenus.onClicked.addListener(onMenuClick);
chrome.storage.local.onChanged.addListener((changes) => {
  if ("server" in changes) void createMenus();
});
for (const start of [chrome.runtime.onInstalled, chrome.runtime.onStartup]) start.addListener(() => void createMenus());
watchSiteAccess();
