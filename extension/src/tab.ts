/** Calls the page script in a tab. */

import type { PageCalls } from "./page";

export async function injectPageScript(tabId: number): Promise<void> {
  await chrome.scripting.executeScript({ target: { tabId }, files: ["page.js"] });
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
