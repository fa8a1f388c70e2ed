/** Finds out what the reader sees in a tab: in its top document, or in the frame that holds the story. */

import type { Obstacle } from "../messages";
import type { Sight } from "../page";
import { isWebAddress } from "../sites";
import { callPage, type Tab, type Target } from "../tab";

type Seen = Sight & { frameId: number };

export interface View {
  /** The documents from the top one down. A change in any of them may change the outcome. */
  documents: Seen[];
  /** The one that was read. Absent where the browser lets no extension in. */
  chosen?: Seen;
  obstacle?: Obstacle;
}

export async function viewOf(tab: Tab): Promise<View> {
  const top = await lookAt({ tabId: tab.id, frameId: 0 });
  if (!top) return { documents: [], obstacle: whyUnreadable(tab) };
  return choose(top, top.frame ? await inject({ tabId: tab.id, allFrames: true }) : []);
}

/** A script that is there already answers even when the click's access to the tab has lapsed. */
export async function lookAt({ tabId, frameId }: Required<Target>): Promise<Seen | undefined> {
  const [injected] = await inject({ tabId, frameIds: [frameId] });
  const sight = injected ?? (await callPage({ tabId, frameId }, "look"));
  return sight && { ...sight, frameId };
}

async function inject(target: chrome.scripting.InjectionTarget): Promise<Seen[]> {
  // At once: a script that hangs would otherwise hold the check up, though the story is there to read.
  const injection = { target, files: ["page.js", "read-now.js"], injectImmediately: true };
  const frames = await chrome.scripting.executeScript(injection).catch(() => []);
  return frames.flatMap(({ frameId, result }) => (result ? [{ ...(result as Sight), frameId }] : []));
}

function choose(outer: Seen, frames: Seen[]): View {
  const { kind } = outer.reading;
  const own = { documents: [outer], chosen: outer, obstacle: kind === "article" ? undefined : kind };
  const framed = frames.find(({ place }) => place === outer.frame?.place);
  if (!framed) return { ...own, obstacle: outer.frame?.ifClosed ?? own.obstacle };
  const inner = choose(framed, frames);
  const isBetter = !inner.obstacle || (kind === "not_article" && inner.obstacle !== "not_article");
  return { ...(isBetter ? inner : own), documents: [outer, ...inner.documents] };
}

function whyUnreadable({ url, favIconUrl }: Tab): Obstacle {
  // Firefox closes its PDF viewer to extensions, and only its icon tells it from an error page.
  if (favIconUrl === "chrome://global/skin/icons/pdf.svg" || /\.pdf(?:$|[?#])/i.test(url)) return "pdf";
  if (/^(?:about:reader|chrome-distiller:|read:)/.test(url)) return "reader_view";
  if (url.startsWith("file:")) return "local_file";
  return isWebAddress(url) ? "unreadable" : "browser_page";
}
