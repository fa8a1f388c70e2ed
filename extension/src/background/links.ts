/** Tells the pages that have marks on links which links to mark. */

import wording from "@data/wording.json" with { type: "json" };
import { lead } from "@view/findings.js";
import type { Advice } from "@view/result.js";
import { loadOutlets, onOutletsChanged } from "../check/outlets";
import { resultOf, UNREAD } from "../outlets/advice";
import { isOn, loadSiteAccess } from "../sites";

export interface LinkMark {
  advice: Advice;
  site: string;
  title: string;
  message: string;
}

export interface OutletsChanged {
  outletsChanged: true;
}

const MARKED: Advice[] = ["warning", "caution", "satire"];

/** The marks for the links on the page at `url`, by their place in `addresses`. Undefined when its site has them off. */
export async function linkMarks(url: string, addresses: string[]): Promise<Record<number, LinkMark> | undefined> {
  if (!(await isOn("links", url))) return;
  const outlets = await loadOutlets();
  const home = outlets.lookUp(url)?.site;
  const marks: Record<number, LinkMark> = {};
  for (const [index, address] of addresses.entries()) {
    const outlet = outlets.lookUp(address);
    if (!outlet?.standing || outlet.site === home) continue;
    const result = resultOf(UNREAD, outlet, []);
    if (MARKED.includes(result.advice))
      marks[index] = { advice: result.advice, site: outlet.site, ...lead(wording, result) };
  }
  return marks;
}

export function keepLinkMarksFresh(): void {
  onOutletsChanged(async () => {
    const { links: url } = await loadSiteAccess();
    for (const { id = chrome.tabs.TAB_ID_NONE } of url.length ? await chrome.tabs.query({ url }) : []) {
      chrome.tabs.sendMessage<OutletsChanged>(id, { outletsChanged: true }).catch(() => undefined);
    }
  });
}
