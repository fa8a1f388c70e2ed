/** Chromium over a bare DevTools pipe. Playwright attaches to every new popup and pauses it, which would be timed too. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";

import { CHROMIUM } from "../../extension/tests/support/chromium.js";

export function launchBare(profile, site) {
  rmSync(profile, { recursive: true, force: true });
  const flags = [
    "--headless",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--remote-debugging-pipe",
    "--enable-unsafe-extension-debugging",
    "--window-size=1280,900",
    `--proxy-server=${site.origin}`,
    `--user-data-dir=${profile}`,
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  const child = spawn(CHROMIUM, [...flags, "about:blank"], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  const waiting = [];
  let unread = "";
  child.stdio[4].setEncoding("utf8").on("data", (data) => {
    const messages = (unread + data).split("\0");
    unread = messages.pop();
    for (const { id, error, result } of messages.map((message) => JSON.parse(message))) {
      if (error) waiting[id].reject(new Error(error.message));
      else waiting[id]?.resolve(result);
    }
  });

  const send = (method, params, sessionId) =>
    new Promise((resolve, reject) => {
      const id = waiting.push({ resolve, reject }) - 1;
      child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
  return { send, close: () => (send("Browser.close"), once(child, "exit")) };
}
