/** The section on the reader's corrections. */

import Papa from "papaparse";

import { byId, element } from "@view/dom.js";
import { deleteCorrection, deleteCorrections, loadCorrections } from "../corrections";
import { counted, removableItem, report } from "./parts";

const COLUMNS = ["title", "text", "label", "url", "outlet"];
/** What a spreadsheet would run. An apostrophe before it keeps it text. */
const FORMULA = /^\s*[-+=@]/;

const status = byId("corrections-status", HTMLParagraphElement);

export function setUpCorrections(): Promise<void> {
  byId("export", HTMLButtonElement).addEventListener("click", () => void exportCorrections());
  byId("delete-corrections", HTMLButtonElement).addEventListener("click", () => {
    if (confirm("Delete all of your corrections? This cannot be undone.")) void remove(deleteCorrections(), "them all");
  });
  // They are made in the popup, while this page waits in another tab.
  document.addEventListener("visibilitychange", () => void showCorrections());
  return showCorrections();
}

async function showCorrections(): Promise<void> {
  const items = (await loadCorrections()).map((correction) => {
    const { title, text, label, outlet, saved } = correction;
    const name = title || `${text.slice(0, 80)}…`;
    const detail = [label, outlet, saved.slice(0, 10)].filter(Boolean).join(" · ");
    return removableItem(name, detail, () => remove(deleteCorrection(correction), `“${name}”`));
  });
  byId("corrections", HTMLUListElement).replaceChildren(...items);
  byId("corrections-actions", HTMLDivElement).hidden = !items.length;
}

async function remove(deleting: Promise<void>, what: string): Promise<void> {
  await deleting;
  await showCorrections();
  report(status, `Deleted ${what}.`);
  status.focus();
}

async function exportCorrections(): Promise<void> {
  const corrections = await loadCorrections();
  // Quoted throughout, since a spreadsheet may split a bare cell at a semicolon.
  const csv = Papa.unparse(corrections, { columns: COLUMNS, escapeFormulae: FORMULA, quotes: true });
  // The byte-order mark tells a spreadsheet that it is UTF-8.
  const href = URL.createObjectURL(new Blob(["\uFEFF", csv, "\r\n"], { type: "text/csv" }));
  element("a", { href, download: "corrections.csv" }).click();
  report(status, `Exported ${counted(corrections.length, "correction")} to corrections.csv.`);
}
