/** The requests that the background script answers. */

import type { Result } from "@view/result.js";
import type { Reading } from "./page/read";

export type Obstacle =
  Exclude<Reading["kind"], "article"> | "browser_page" | "reader_view" | "local_file" | "unreadable";

export type Outcome =
  | { kind: "result"; subject: "page" | "doubtful_page" | "selection"; title: string; result: Result }
  | { kind: "obstacle"; obstacle: Obstacle; title: string }
  | { kind: "link"; url: string }
  | { kind: "failure"; message: string };

/** The first two come from the popup and are about the active tab. The others are about the tab that sends them. */
export interface Answers {
  /** Checks what the context menu just pointed at, or else the page. */
  check: Outcome;
  checkAnyway: Outcome;
  checkAutomatically: undefined;
  leftPage: undefined;
}

export function send<Request extends keyof Answers>(request: Request): Promise<Answers[Request]> {
  return chrome.runtime.sendMessage<Request, Answers[Request]>(request);
}
