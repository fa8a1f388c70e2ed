/** Finds the active tab, and calls the page script in a tab. */

import type { PageCalls } from "./page";
import type { Reading } from "./page/read";

export interface Tab {
  id: number;
  /** Empty where the extension has no access. */
  url: string;
}

export async function activeTab(): Promise<Tab> {
  const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  return { id: tab?.id ?? chrome.tabs.TAB_ID_NONE, url: tab?.url ?? "" };
}

/** Injects the page script and reads the page in one trip. Undefined where the browser lets no extension in. */
export async function readTab(tabId: number): Promise<Reading | undefined> {
  const frames = await chrome.scripting
    .executeScript({ target: { tabId }, files: ["page.js", "read-now.js"] })
    .catch(() => []);
  return (frames[0]?.result ?? undefined) as Reading | undefined;
}

/** Undefined when the call failed in the page, or the tab has since loaded another document. */
export async function callPage<Name extends keyof PageCalls>(
  tabId: number,
  name: Name,
  ...args: Parameters<PageCalls[Name]>
): Promise<ReturnType<PageCalls[Name]> | undefined> {
  const [frame] = await chrome.scripting.executeScript({
    target: { tabId },
    injectImmediately: true,
    args: [name, args],
    func: (name: Name, args: unknown[]) =>
      (globalThis.sniffTest?.[name] as ((...all: unknown[]) => unknown) | undefined)?.(...args),
  });
  return (frame?.result ?? undefined) as ReturnType<PageCalls[Name]> | undefined;
}
