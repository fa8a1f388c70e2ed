/** The context menus. A click notes what was chosen and opens the popup, which takes it from there. */

import { leaveMenuChoice, takeMenuChoice } from "../menu-choice";
import { loadSetting } from "../settings";
import { ALL_SITES } from "../sites";

export async function createMenus(): Promise<void> {
  await navigator.locks.request("menus", async () => {
    await chrome.contextMenus.removeAll();
    chrome.contextMenus.create({ id: "selection", title: "Sniff Test the selected text", contexts: ["selection"] });
    if (!(await loadSetting("server"))) return;
    const title = "Sniff Test this link on my server";
    chrome.contextMenus.create({ id: "link", title, contexts: ["link"], targetUrlPatterns: ALL_SITES });
  });
}

export function onMenuClick(click: chrome.contextMenus.OnClickData, tab?: chrome.tabs.Tab): void {
  const { menuItemId, linkUrl, selectionText, frameId } = click;
  const chosen = menuItemId === "link" ? { link: linkUrl } : { selection: selectionText, frameId };
  // A click inside Chrome's PDF viewer names no tab.
  void leaveMenuChoice({ tabId: tab?.id === chrome.tabs.TAB_ID_NONE ? undefined : tab?.id, ...chosen });
  chrome.action.openPopup().catch(takeMenuChoice);
}
