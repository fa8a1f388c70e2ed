/** The mark on the toolbar icon. Browsers keep one for each tab, and clear it when the tab loads a document. */

import wording from "@data/wording.json" with { type: "json" };
import type { Verdict } from "@view/result.js";

const MARKS = {
  reliable: { text: "OK", color: "#0b6b53" },
  unreliable: { text: "!", color: "#b23c0b" },
  satire: { text: "HA", color: "#6b3fb5" },
  unsure: { text: "?", color: "#5f6368" },
  unscored: { text: "", color: "#5f6368" },
};

export async function showBadge(tabId: number, verdict: Verdict): Promise<void> {
  const { text, color } = MARKS[verdict];
  const { name } = chrome.runtime.getManifest();
  await Promise.all([
    chrome.action.setBadgeBackgroundColor({ tabId, color }),
    chrome.action.setBadgeTextColor({ tabId, color: "#ffffff" }),
    chrome.action.setTitle({ tabId, title: text ? `${name}: ${wording.verdicts[verdict]}` : name }),
    chrome.action.setBadgeText({ tabId, text }),
  ]);
}

export function clearBadge(tabId: number): Promise<void> {
  return showBadge(tabId, "unscored");
}
