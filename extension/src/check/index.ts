/**
 * One check: read the tab, judge the text, look the outlet up, and put the advice on the toolbar icon.
 * The popup runs its own, which saves starting the background script.
 */

import type { Result } from "@view/result.js";
import { showBadge } from "../badge";
import { ModelFolder } from "../classifier/model-folder";
import { loadModel, type Model } from "../classifier/writing";
import type { Checked, Outcome } from "../messages";
import { resultOf, UNREAD } from "../outlets/advice";
import type { Reading } from "../page/read";
import { callPage, type Tab } from "../tab";
import { loadOutlets } from "./outlets";
import { lookAt, type View, viewOf } from "./sight";

/** Is given the advice before the signs are known, and holds them up until it has shown it. */
type Preview = (checked: Checked) => Promise<void>;

let loading: Promise<Model> | undefined;
const lastTurns = new Map<number, Promise<void>>();

/** Loaded on first use, so that a front page does not start TF.js. Its digests were checked by the build. */
function model(): Promise<Model> {
  return (loading ??= loadModel(new ModelFolder(chrome.runtime.getURL("model/")), { signsLater: true }));
}

/** Loads what a check needs while the tab is found and read. A failure shows when it is used. */
export function prepare(): void {
  void Promise.allSettled([model(), loadOutlets()]);
}

/** For a reader who is waiting: the answer goes ahead of the badge. */
export function checkNow(tab: Tab, preview?: Preview): Promise<Outcome> {
  return new Promise((answer) => void checkPage(tab, answer, preview));
}

/** Resolves once the outcome is kept in the page and shown on the badge. */
export function checkPage(tab: Tab, tell?: (outcome: Outcome) => void, preview?: Preview): Promise<void> {
  return inTurn(tab.id, async () => {
    try {
      const [view] = await Promise.all([viewOf(tab), loadOutlets()]);
      const checked = await checkView(tab, view, preview);
      tell?.(checked);
      const isShown = await Promise.all(
        view.documents.map(({ frameId, edition }) => callPage({ tabId: tab.id, frameId }, "keep", edition, checked)),
      );
      // Where the reader has moved on, the page has asked for the next check already.
      if (isShown.every(Boolean)) await showBadge(tab.id, checked.result);
    } catch (error) {
      tell?.(failure(error));
      await showBadge(tab.id);
    }
  });
}

export function stopFollowing(tabId: number): Promise<void> {
  return inTurn(tabId, () => callPage({ tabId }, "stop").then(() => showBadge(tabId)));
}

/** Work on one tab takes turns, so that what is asked for last decides its badge. */
function inTurn(tabId: number, work: () => Promise<void>): Promise<void> {
  const turn = (lastTurns.get(tabId) ?? Promise.resolve()).then(work);
  lastTurns.set(tabId, turn);
  return turn;
}

async function checkView(tab: Tab, { documents: [top], chosen, obstacle }: View, preview?: Preview): Promise<Checked> {
  const url = top?.url ?? tab.url;
  const kept = chosen ? chosen.kept : await keptForClosedPage(tab);
  const isOfThisDocument = kept?.source?.frameId === chosen?.frameId;
  if (kept && isOfThisDocument && (kept.server || kept.obstacle === obstacle)) return advised({ ...kept, url });

  const { title = "", text = "", declared = [] } = chosen?.reading ?? {};
  const subject = chosen?.isDoubtful ? "doubtful_page" : "page";
  const source = chosen && { frameId: chosen.frameId, edition: chosen.edition };
  const checked = (result: Result) => advised({ kind: "checked", subject, url, title, text, result, obstacle, source });
  if (!chosen || obstacle) return checked(resultOf(UNREAD, null, declared));
  if (preview && (await model()).hasSigns) {
    const early = await checked(await judge(chosen.reading, false));
    if (early.result.verdict === "unscored") return early;
    await preview(early);
  }
  return checked(await judge(chosen.reading));
}

/** `menuText` is the browser's copy of the selection: it has lost its paragraphs, but exists for PDFs and any frame. */
export async function checkSelection(tabId: number, frameId: number, menuText: string): Promise<Checked> {
  const [sight] = await Promise.all([lookAt({ tabId, frameId }), model()]);
  const reading = await callPage({ tabId, frameId }, "readSelection");
  const isTraced = sight && reading && agree(reading.text, menuText);
  const text = isTraced ? reading.text : menuText;
  const result = await judge({ title: "", text, declared: [], caveats: [] });
  const source = isTraced ? { frameId, edition: sight.edition } : undefined;
  return { kind: "checked", subject: "selection", url: "", title: "", text, result, source };
}

/** Keeps a server's answer with the text that the reader asked about, and gives the advice as the lists now stand. */
export async function review(tab: Tab, checked: Checked): Promise<Outcome> {
  const { subject, source, server } = checked;
  if (subject === "link" || subject === "selection") return advised(checked);
  if (server && source) await callPage({ tabId: tab.id, frameId: source.frameId }, "keep", source.edition, checked);
  else if (server) await chrome.storage.session.set({ closedPage: checked });
  return checkNow(tab);
}

export function failure(error: unknown): Outcome {
  return { kind: "failure", message: error instanceof Error ? error.message : String(error) };
}

async function judge({ title, text, declared, caveats }: Omit<Reading, "kind">, evidence = true): Promise<Result> {
  const writing = await (await model()).judge(title, text, evidence);
  return resultOf({ ...writing, caveats: [...writing.caveats, ...caveats] }, null, declared);
}

async function advised(checked: Checked): Promise<Checked> {
  const { url, server, result } = checked;
  const own = (await loadOutlets()).lookUp(url);
  const outlet = !own?.standing && server?.outlet?.standing ? server.outlet : own;
  return { ...checked, result: resultOf(result, outlet, result.declared) };
}

/** A page that is closed to extensions cannot keep its outcome, and has only its address to be known by. */
async function keptForClosedPage({ url }: Tab): Promise<Checked | undefined> {
  const { closedPage } = await chrome.storage.session.get<{ closedPage?: Checked }>("closedPage");
  return closedPage?.url === url ? closedPage : undefined;
}

/** Whether two copies of a selection hold nearly the same words. Styles may have changed their case. */
function agree(traced: string, copy: string): boolean {
  const wordsOf = (text: string) => text.toLowerCase().split(/\s+/);
  const known = new Set(wordsOf(traced));
  const copied = wordsOf(copy);
  return copied.filter((word) => known.has(word)).length >= 0.9 * copied.length;
}
