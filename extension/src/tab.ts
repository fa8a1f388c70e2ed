/** Finds the active tab, and calls the page script in a tab. */

import type { PageCalls } from "./page";

export interface Tab {
  id: number;
  /** Empty where the extension has no access. */
  url: string;
  favIconUrl?: string;
}

/** One document of a tab: the top one is frame 0. Without a frame, all of them. */
export interface Target {
  tabId: number;
  frameId?: number;
}

export async function activeTab(): Promise<Tab> {
  const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  return { id: tab?.id ?? chrome.tabs.TAB_ID_NONE, url: tab?.url ?? "", favIconUrl: tab?.favIconUrl };
}

/** Undefined where there is no page script, as before the first check of a document. */
export function callPage<Name extends keyof PageCalls>(
  { tabId, frameId }: Target,
  call: Name,
  ...args: Parameters<PageCalls[Name]>
): Promise<ReturnType<PageCalls[Name]> | undefined> {
  return chrome.tabs
    .sendMessage<unknown, ReturnType<PageCalls[Name]>>(tabId, { call, args }, { frameId })
    .catch(() => undefined);
}
