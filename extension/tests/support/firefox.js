/** Real Firefox over Marionette, the one protocol that can press a button in the browser's own toolbar. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";

import { expect, firefox } from "@playwright/test";

import { findProgram } from "./programs.js";

export const FIREFOX = findProgram("FIREFOX", "firefox-esr", "firefox") ?? [firefox.executablePath()].find(existsSync);

export class Firefox {
  #waiting = new Map();
  #received = Buffer.alloc(0);
  #sent = 0;

  static async start(profile, site) {
    const port = Number(new URL(site.origin).port);
    const proxy = { type: 1, http: "127.0.0.1", http_port: port, ssl: "127.0.0.1", ssl_port: port };
    const preferences = [
      ["marionette.port", 0],
      ...Object.entries(proxy).map(([name, value]) => [`network.proxy.${name}`, value]),
    ];
    mkdirSync(profile, { recursive: true });
    writeFileSync(
      join(profile, "user.js"),
      preferences.map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`).join("\n"),
    );

    const browser = new Firefox();
    const flags = ["--headless", "--marionette", "--remote-allow-system-access", "--no-remote", "--profile", profile];
    browser.process = spawn(FIREFOX, flags, { stdio: "ignore" });
    const portFile = join(profile, "MarionetteActivePort");
    const listening = () => existsSync(portFile) && Number(readFileSync(portFile, "utf8"));
    await expect.poll(listening, { timeout: 60_000 }).toBeTruthy();
    browser.socket = connect(listening(), "127.0.0.1").on("data", (data) => browser.#receive(data));
    await once(browser.socket, "data");
    await browser.send("WebDriver:NewSession", {});
    return browser;
  }

  send(command, parameters) {
    const message = JSON.stringify([0, ++this.#sent, command, parameters]);
    this.socket.write(`${Buffer.byteLength(message)}:${message}`);
    return new Promise((resolve, reject) => this.#waiting.set(this.#sent, { resolve, reject }));
  }

  /** Runs a function in the page ("content") or in the browser's own window ("chrome"). */
  async run(context, action, ...args) {
    await this.send("Marionette:SetContext", { value: context });
    return this.send("WebDriver:ExecuteScript", { script: `return (${action})(...arguments)`, args, sandbox: null });
  }

  async open(url) {
    await this.send("Marionette:SetContext", { value: "content" });
    await this.send("WebDriver:Navigate", { url });
  }

  /** Presses an element of the browser's own window. */
  async press(selector) {
    await this.send("Marionette:SetContext", { value: "chrome" });
    const found = await this.send("WebDriver:FindElement", { using: "css selector", value: selector });
    await this.send("WebDriver:ElementClick", { id: Object.values(found)[0] });
  }

  /** Runs a function in the extension's popup. Null while none is open. */
  inPopup(action, ...args) {
    return this.run(
      "chrome",
      (script) => {
        const view = document.querySelector(".webextension-popup-browser")?.browsingContext?.currentWindowGlobal;
        return view
          ?.getActor("MarionetteCommands")
          .executeScript(script, [], {})
          .catch(() => null);
      },
      `return (${action})(...${JSON.stringify(args)})`,
    );
  }

  async stop() {
    this.socket.destroy();
    this.process.kill();
    await once(this.process, "exit");
  }

  /** Each message is its length in bytes, a colon, and JSON. */
  #receive(data) {
    this.#received = Buffer.concat([this.#received, data]);
    for (let start; (start = this.#received.indexOf(":") + 1);) {
      const end = start + parseInt(this.#received.subarray(0, start));
      if (this.#received.length < end) return;
      const { 1: id, 2: error, 3: result } = JSON.parse(this.#received.subarray(start, end));
      this.#received = this.#received.subarray(end);
      if (error) this.#waiting.get(id)?.reject(new Error(error.message));
      else this.#waiting.get(id)?.resolve(result?.value);
    }
  }
}
