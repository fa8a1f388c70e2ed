/** The script that a check injects. It offers the calls of `PageCalls` to the rest of the extension. */

import type { Evidence } from "@view/result.js";
import { send } from "../messages";
import { clearHighlights, highlight, reveal } from "./highlight";
import { onNewPage } from "./navigation";
import { readPage, readSelection, type Traced } from "./read";

export type PageCalls = ReturnType<typeof start>;

declare global {
  var sniffTest: PageCalls | undefined;
}

function start() {
  let last: Traced | null = null;

  onNewPage(() => {
    if (!last) return;
    last = null;
    clearHighlights();
    void send("leftPage");
  });

  return {
    readPage: (anyway: boolean) => (last = readPage(anyway)).reading,
    readSelection: () => (last = readSelection()).reading,
    /** False when the reader has moved on since the page was read. */
    highlight(evidence: Evidence[]): boolean {
      if (last) highlight(last, evidence);
      return last !== null;
    },
    reveal,
  };
}

globalThis.sniffTest ??= start();
