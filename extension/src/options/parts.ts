/** What the sections of the settings page have in common. */

import { button, element } from "@view/dom.js";

export function removableItem(name: string, detail: string, onRemove: () => unknown): HTMLElement {
  const remove = button({ class: "button", "aria-label": `Remove ${name}` }, onRemove, "Remove");
  return element("li", {}, element("span", {}, name, " ", element("span", { class: "hint" }, detail)), remove);
}

export function report(status: HTMLElement, message: string, isProblem = false): void {
  status.textContent = message;
  status.classList.toggle("problem", isProblem);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
