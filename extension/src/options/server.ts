/** The section on the user's own server. */

import { byId } from "@view/dom.js";
import { askOwnServer, consent, isPrivateEnough, parseAddress, whyUnusable } from "../server";
import { loadSetting, saveSetting, type Server } from "../settings";
import { report } from "./parts";

const form = byId("server", HTMLFormElement);
const address = byId("address", HTMLInputElement);
const token = byId("token", HTMLInputElement);
const agree = byId("agree", HTMLInputElement);
const forget = byId("forget", HTMLButtonElement);
const status = byId("server-status", HTMLParagraphElement);

/** Counts what the user has done here, so that a slow test does not speak over what they did next. */
let actions = 0;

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
  if (!saved) return;
  fill(saved);
  const problem = await whyUnusable(saved);
  if (problem) report(status, `${problem.title}. ${problem.message}`, true);
}

async function saveAndTest(): Promise<void> {
  const action = ++actions;
  const say = (message: string, isProblem = false) => {
    if (action === actions) report(status, message, isProblem);
  };
  const url = parseAddress(address.value.trim());
  if (!url) {
    say("That is not a server’s address. It should look like http://127.0.0.1:8765.", true);
  } else if (!isPrivateEnough(url)) {
    say("Not saved. A server that is not on this device needs an address that starts with https://.", true);
  } else if (!(await chrome.permissions.request(consent()))) {
    say("Not saved, since you did not allow addresses to be sent.", true);
  } else if (action === actions) {
    const server = { address: url, token: token.value.trim() };
    fill(server);
    await saveSetting("server", server);
    say("Saved. Testing…");
    const answer = await askOwnServer(server, { title: "", text: "Hello." });
    if ("verdict" in answer) say("Saved. The server answers.");
    else say(`Saved, but the test failed. ${answer.title}. ${answer.message}`, true);
  }
}

async function forgetServer(): Promise<void> {
  actions++;
  await Promise.all([saveSetting("server", undefined), chrome.permissions.remove(consent())]);
  form.reset();
  address.focus();
  forget.hidden = true;
  report(status, "No server is set, and no address is sent.");
}

function fill(server: Server): void {
  [address.value, token.value] = [server.address, server.token];
  agree.checked = true;
  forget.hidden = false;
}
