/** The background script: it checks the pages that ask for it, keeps the lists, and answers the menus. */

import { checkPage, stopFollowing } from "../check";
import { onOutletsChanged } from "../check/outlets";
import { tellPopup } from "../messages";
import { siteOf } from "../outlets/address";
import { isFirefox } from "../sites";
import { callPage } from "../tab";
import { keepLinkMarksFresh, linkMarks } from "./links";
import { setUpLists, subscribe, updateLists } from "./lists";
import { createMenus, onMenuClick } from "./menus";
import { watchSiteAccess } from "./site-access";

export type Requests = ReturnType<typeof requests>;

/** What `send` can ask for. A page script means its own tab. */
function requests({ tab, frameId = 0 }: chrome.runtime.MessageSender) {
  const tabId = tab?.id ?? chrome.tabs.TAB_ID_NONE;
  return {
    follow: async () => {
      await checkPage({ id: tabId, url: "" });
      tellPopup({ followed: tabId });
    },
    frameChanged: () => callPage({ tabId, frameId: 0 }, "refresh"),
    stopFollowing: () => stopFollowing(tabId),
    styleMarks: (on: boolean) =>
      chrome.scripting[on ? "insertCSS" : "removeCSS"]({
        target: { tabId, frameIds: [frameId] },
        files: ["highlight.css"],
        // Only a user's sheet reaches into shadow roots in Firefox, and only an author's tints the text in Chrome.
        origin: isFirefox() ? "USER" : "AUTHOR",
      }),
    subscribe,
    updateLists,
    siteOf,
    linkMarks,
  };
}

chrome.runtime.onMessage.addListener(({ name, args }: { name: keyof Requests; args: never[] }, sender, respond) => {
  const request: (...args: never[]) => unknown = requests(sender)[name];
  void Promise.resolve(request(...args)).then(respond, () => {
    respond();
  });
  return true;
});

setUpLists();
onOutletsChanged(async () => {
  for (const { id } of await chrome.tabs.query({})) if (id) void callPage({ tabId: id, frameId: 0 }, "refresh");
});

chrome.contextMenus.onClicked.addListener(onMenuClick);
chrome.storage.local.onChanged.addListener((changes) => {
  if ("server" in changes) void createMenus();
});
for (const start of [chrome.runtime.onInstalled, chrome.runtime.onStartup]) start.addListener(() => void createMenus());
watchSiteAccess();
keepLinkMarksFresh();
