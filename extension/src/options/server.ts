/** The section on the user's own server. */

import { askServer } from "@view/api.js";
import { byId } from "@view/dom.js";
import { loadSetting, saveSetting, type Server } from "../settings";
import { isWebAddress } from "../sites";
import { report } from "./parts";

const form = byId("server", HTMLFormElement);
const address = byId("address", HTMLInputElement);
const token = byId("token", HTMLInputElement);
const agree = byId("agree", HTMLInputElement);
const forget = byId("forget", HTMLButtonElement);
const status = byId("server-status", HTMLParagraphElement);

export async function setUpServer(): Promise<void> {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void saveAndTest();
  });
  forget.addEventListener("click", () => void forgetServer());
  // Taking back the agreement must not wait for a button that the form would then refuse.
  agree.addEventListener("change", () => {
    if (!agree.checked && !forget.hidden) void forgetServer();
  });
  const saved = await loadSetting("server");
  if (saved) fill(saved);
}

async function saveAndTest(): Promise<void> {
  const url = parseAddress(address.value.trim());
  if (!url) {
    report(status, "That is not a server’s address. It should look like http://127.0.0.1:8765.", true);
    return;
  }
  const server = { address: url, token: token.value.trim() };
  await saveSetting("server", server);
  fill(server);
  report(status, "Saved. Testing…");
  const answer = await askServer(server, { title: "", text: "Hello." });
  if ("verdict" in answer) report(status, "Saved. The server answers.");
  else report(status, `Saved, but the test failed. ${answer.title}. ${answer.message}`, true);
}

async function forgetServer(): Promise<void> {
  await saveSetting("server", undefined);
  form.reset();
  address.focus();
  forget.hidden = true;
  report(status, "No server is set. Nothing leaves this device.");
}

function fill(server: Server): void {
  [address.value, token.value] = [server.address, server.token];
  agree.checked = true;
  forget.hidden = false;
}

/** Without a scheme, only this machine is reached in the clear: elsewhere the token and the addresses need TLS. */
function parseAddress(typed: string): string | null {
  const scheme = /^(?:localhost|127\.0\.0\.1|\[::1\])(?:[:/]|$)/.test(typed) ? "http" : "https";
  const url = URL.parse(typed.includes("://") ? typed : `${scheme}://${typed}`);
  if (!url || !isWebAddress(url.href) || url.username || url.hostname.includes("%")) return null;
  return `${url.origin}${url.pathname.replace(/\/(?:v1\/classify\/?)?$/, "")}/`;
}
