/** "This is wrong": keeps the article with the reader's own label. */

import { button, type Child, element } from "@view/dom.js";
import type { Result } from "@view/result.js";
import { type Correction, deleteCorrection, saveCorrection } from "../corrections";

type Article = Pick<Correction, "title" | "text" | "url">;

const LABELS = [
  ["reliable", "Reliable"],
  ["unreliable", "Unreliable"],
  ["satire", "Satire"],
] as const;

/** A button for a row of actions, and the panel that it opens under that row. Nothing for unjudged writing. */
export function correctButton({ title, text, url }: Article, { verdict, outlet }: Result): Child {
  if (verdict === "unscored") return null;
  const panel = element("div", { class: "panel stack", hidden: "" });
  const show = (message: string, ...buttons: HTMLElement[]) => {
    const actions = element("div", { class: "actions" }, ...buttons);
    panel.replaceChildren(element("p", { role: "status" }, message), actions);
    buttons[0]?.focus();
    panel.scrollIntoView({ block: "nearest" });
  };
  const save = async (label: Correction["label"]) => {
    const correction = { title, text, label, url, outlet: outlet?.site ?? "", saved: new Date().toISOString() };
    await saveCorrection(correction);
    const undo = async () => {
      await deleteCorrection(correction);
      ask();
    };
    show(`Saved as ${label}. The settings can export it for training.`, button({ class: "button" }, undo, "Undo"));
  };
  const ask = (message = "What is it? The article and your label stay on this device.") => {
    const choices = LABELS.map(([label, name]) => button({ class: "button" }, () => save(label).catch(failed), name));
    show(message, ...choices);
  };
  const failed = (error: unknown) => {
    ask(`It could not be saved. ${(error as Error).message}`);
  };
  const toggle = () => {
    panel.hidden = !panel.hidden;
    opener.ariaExpanded = String(!panel.hidden);
    if (!panel.hidden) ask();
  };
  const opener = button({ class: "button", "aria-expanded": "false" }, toggle, "This is wrong");
  return element("div", { class: "correct" }, opener, panel);
}
