/** The requests that the background script answers. */

import type { Result } from "./classifier/result";

export type Obstacle =
  "not_article" | "teaser" | "consent_wall" | "bot_wall" | "pdf" | "browser_page" | "local_file" | "unreadable";

export type Outcome =
  | { kind: "result"; subject: "page" | "selection"; title: string; result: Result }
  | { kind: "obstacle"; obstacle: Obstacle; title: string }
  | { kind: "link"; url: string }
  | { kind: "failure"; message: string };

export interface Tab {
  id: number;
  url: string;
}

export interface Requests {
  /** Checks what the context menu just pointed at, or else the page. */
  check(tab: Tab): Outcome;
  checkAnyway(tab: Tab): Outcome;
  checkAutomatically(): undefined;
  leftPage(): undefined;
}

export interface Message {
  name: keyof Requests;
  tab?: Tab;
}

export function send<Name extends keyof Requests>(
  name: Name,
  ...[tab]: Parameters<Requests[Name]>
): Promise<ReturnType<Requests[Name]>> {
  return chrome.runtime.sendMessage<Message, ReturnType<Requests[Name]>>({ name, tab });
}
