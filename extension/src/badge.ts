/** The mark on the toolbar icon. Browsers keep one for each tab, and clear it when the tab loads a document. */

import wording from "@data/wording.json" with { type: "json" };
import { lead } from "@view/findings.js";
import type { Advice, Result } from "@view/result.js";

const MARKS: Record<Advice, { text: string; color: string }> = {
  warning: { text: "!", color: "#b23c0b" },
  satire: { text: "HA", color: "#6b3fb5" },
  caution: { text: "?", color: "#8a5a00" },
  credible: { text: "✓", color: "#0b6b53" },
  none: { text: "–", color: "#5f6368" },
};

/** Without a result, or with one that says nothing of either the outlet or the writing, it clears the badge. */
export async function showBadge(tabId: number, result?: Result): Promise<void> {
  const isBlank = !result || (result.advice === "none" && result.verdict === "unscored");
  const { text, color } = MARKS[result?.advice ?? "none"];
  const { name } = chrome.runtime.getManifest();
  await Promise.all([
    chrome.action.setBadgeBackgroundColor({ tabId, color }),
    chrome.action.setBadgeTextColor({ tabId, color: "#ffffff" }),
    chrome.action.setTitle({ tabId, title: isBlank ? name : `${name}: ${lead(wording, result).title}` }),
    // So that the popup can ask the page for its kept outcome at once, and otherwise start on the model.
    chrome.action.setPopup({ tabId, popup: result ? `popup.html?checked=${tabId}` : "popup.html" }),
    chrome.action.setBadgeText({ tabId, text: isBlank ? "" : text }),
  ]).catch(() => {
    // The tab was closed during the check.
  });
}
