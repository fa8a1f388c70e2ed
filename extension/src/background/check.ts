/** One check: read the tab, classify the text, and mark the page and the toolbar icon. */

import { showBadge } from "../badge";
import type { Evidence, Verdict } from "@view/result.js";
import type { Classifier } from "../classifier/types";
import type { Obstacle, Outcome } from "../messages";
import { isWebAddress } from "../sites";
import { callPage, readTab, type Tab } from "../tab";

let loading: Promise<Classifier> | undefined;

/** Imported on first use, so that waking for a menu or a badge does not start TF.js. */
function classifier(): Promise<Classifier> {
  return (loading ??= import("../classifier").then((module) => module.loadClassifier(chrome.runtime.getURL("model/"))));
}

export async function checkPage(tab: Tab, how: "asked" | "anyway" | "automatic"): Promise<Outcome> {
  // Someone who asked is waiting, so the model loads meanwhile. Most pages opened unasked never need it.
  const [first] = await Promise.all([readTab(tab.id), how !== "automatic" && classifier()]);
  const reading = first && how === "anyway" ? await callPage(tab.id, "readPage", true) : first;
  if (!reading) return { kind: "obstacle", obstacle: whyUnreadable(tab.url), title: "" };
  const { kind, title, text } = reading;
  if (kind !== "article") {
    void mark(tab, [], "unscored");
    return { kind: "obstacle", obstacle: kind, title };
  }
  const result = await (await classifier()).classify({ title, text });
  // Nobody asked to see the evidence of an automatic check, so the page keeps its looks.
  void mark(tab, how === "automatic" ? [] : result.evidence, result.verdict);
  return { kind: "result", subject: how === "anyway" ? "doubtful_page" : "page", title, result };
}

/** `menuText` is the browser's copy of the selection: it has lost its paragraphs, but exists for PDFs and frames. */
export async function checkSelection(tab: Tab, menuText: string): Promise<Outcome> {
  const [page, model] = await Promise.all([readTab(tab.id), classifier()]);
  const reading = page && (await callPage(tab.id, "readSelection"));
  const isTraced = reading !== undefined && reading.text.length >= menuText.length / 2;
  const result = await model.classify({ text: isTraced ? reading.text : menuText });
  if (reading) void mark(tab, isTraced ? result.evidence : []);
  return { kind: "result", subject: "selection", title: "", result };
}

async function mark({ id: tabId }: Tab, evidence: Evidence[], verdict?: Verdict): Promise<void> {
  try {
    const isStillThere = await callPage(tabId, "highlight", evidence);
    if (isStillThere && verdict) await showBadge(tabId, verdict);
    if (evidence.length) await chrome.scripting.insertCSS({ target: { tabId }, files: ["highlight.css"] });
  } catch {
    // The tab was closed, or left for another site, during the check.
  }
}

function whyUnreadable(url: string): Obstacle {
  if (/\.pdf(?:$|[?#])/i.test(url)) return "pdf";
  if (/^(?:about:reader|chrome-distiller:|read:)/.test(url)) return "reader_view";
  if (url.startsWith("file:")) return "local_file";
  return isWebAddress(url) ? "unreadable" : "browser_page";
}
