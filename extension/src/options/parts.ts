/** What the sections of the settings page have in common. */

import { button, type Child, element } from "@view/dom.js";
import { loadSetting } from "../settings";

export function removableItem(name: string, detail: Child, onRemove: () => unknown): HTMLElement {
  const remove = button({ class: "button", "aria-label": `Remove ${name}` }, onRemove, "Remove");
  return element("li", {}, element("div", {}, name, " ", element("span", { class: "hint" }, detail)), remove);
}

/** Why a list's last download failed, and what is used meanwhile. */
export function failureNote(failure: string | undefined, keptDate: string | undefined): Child {
  const meanwhile = keptDate ? `The copy of ${keptDate} is still used.` : "It is tried again each day.";
  return !!failure && element("p", { class: "problem" }, `The download failed. ${failure} ${meanwhile}`);
}

export function report(status: HTMLElement, message: string, isProblem = false): void {
  status.textContent = message;
  status.classList.toggle("problem", isProblem);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Says that the public lists are on their way, and then how they fared. */
export async function reportDownloads(status: HTMLElement, downloading: Promise<unknown>): Promise<void> {
  report(status, "Downloading…");
  await downloading;
  const [subscribed = [], failures = {}] = await Promise.all([loadSetting("subscribed"), loadSetting("listFailures")]);
  const failed = subscribed.filter((id) => failures[id]).length;
  const lists = counted(subscribed.length, "public list");
  if (failed) report(status, `${failed} of ${lists} could not be downloaded. The settings say why, under each.`, true);
  else report(status, subscribed.length ? `Up to date: ${lists} on this device.` : "No public list is on this device.");
}
