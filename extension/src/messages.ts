/** The requests that the background script answers. */

import type { Result } from "@view/result.js";
import type { Requests } from "./background";
import type { Reading } from "./page/read";

export type Obstacle =
  Exclude<Reading["kind"], "article"> | "browser_page" | "reader_view" | "local_file" | "unreadable";

export type Outcome =
  | { kind: "result"; subject: "page" | "doubtful_page" | "selection"; title: string; result: Result }
  | { kind: "obstacle"; obstacle: Obstacle; title: string }
  | { kind: "link"; url: string }
  | { kind: "failure"; message: string };

/** Calls one of the background script's `requests`. */
export function send<Name extends keyof Requests>(name: Name, ...args: Parameters<Requests[Name]>) {
  return chrome.runtime.sendMessage<unknown, Awaited<ReturnType<Requests[Name]>>>({ name, args });
}
