/** The context menus. A click notes what was chosen and opens the popup, which then asks for it. */

import { loadSetting } from "../settings";
import { ALL_SITES } from "../sites";

interface Choice {
  tabId: number | undefined;
  selection?: string;
  link?: string;
}

let choice: Choice | null = null;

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
  const chosen = click.menuItemId === "link" ? { link: click.linkUrl } : { selection: click.selectionText };
  // A click inside Chrome's PDF viewer names no tab.
  choice = { tabId: tab?.id === chrome.tabs.TAB_ID_NONE ? undefined : tab?.id, ...chosen };
  chrome.action.openPopup().catch(() => (choice = null));
}

export function takeMenuChoice(tabId: number): Choice | null {
  const taken = choice;
  choice = null;
  return (taken?.tabId ?? tabId) === tabId ? taken : null;
}
