/** What passes between the popup, the background script and the pages. */

import type { Outlet, Result } from "@view/result.js";
import type { Requests } from "./background";
import type { Reading } from "./page/read";

export type Obstacle =
  Exclude<Reading["kind"], "article"> | "frame" | "browser_page" | "reader_view" | "local_file" | "unreadable";

/** A result, with the text that it belongs to. */
export interface Checked {
  kind: "checked";
  subject: "page" | "doubtful_page" | "selection" | "link";
  /** The address that the outlet is known by. Empty for a selection, which anyone may have written. */
  url: string;
  title: string;
  text: string;
  result: Result;
  /** Why the model was given nothing to judge. */
  obstacle?: Obstacle;
  /** The reader's server, if it judged the text, and what its own lists say. */
  server?: { host: string; outlet: Outlet | null };
  /** Which of the tab's documents was read, and which of its editions. Absent if none could be. */
  source?: { frameId: number; edition: number };
}

export type Outcome = Checked | { kind: "link"; url: string } | { kind: "failure"; message: string };

/** What the background script tells an open popup: that a tab's page has changed, and has been checked again. */
export interface News {
  followed: number;
}

/** Calls one of the background script's `requests`. */
export function send<Name extends keyof Requests>(name: Name, ...args: Parameters<Requests[Name]>) {
  return chrome.runtime.sendMessage<unknown, Awaited<ReturnType<Requests[Name]>>>({ name, args });
}

export function tellPopup(news: News): void {
  chrome.runtime.sendMessage(news).catch(() => {
    // None is open.
  });
}
