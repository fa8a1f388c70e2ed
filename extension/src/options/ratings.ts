/** The section on outlet ratings. */

import { byId } from "@view/dom.js";
import { parseRatings } from "../ratings/parse";
import { loadSetting, saveSetting } from "../settings";
import { removableItem, report } from "./parts";

const LARGEST_FILE_MB = 5;

const picker = byId("file", HTMLInputElement);
const status = byId("ratings-status", HTMLParagraphElement);

export function setUpRatings(): Promise<void> {
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (!file) return;
    importList(file).catch((error: unknown) => {
      report(status, `${file.name} was not imported. ${(error as Error).message}`, true);
    });
    picker.value = "";
  });
  return showLists();
}

/** A list with the same name is replaced, which is how a list is updated. */
async function importList(file: File): Promise<void> {
  if (file.size > LARGEST_FILE_MB * 1e6) throw new Error(`It is larger than ${LARGEST_FILE_MB} MB.`);
  report(status, `Importing ${file.name}…`);
  const { entries, count, skipped } = parseRatings(await readText(file));
  const name = file.name.replace(/\.[^.]*$/, "");
  await saveSetting("ratingLists", [...(await listsOtherThan(name)), { name, entries }]);
  await showLists();
  const rows = `${skipped.slice(0, 5).join(", ")}${skipped.length > 5 ? "…" : ""}`;
  const left = skipped.length ? ` Left out ${skipped.length} without a usable domain or rating (row ${rows}).` : "";
  report(status, `Imported ${counted(count)} from ${file.name}.${left}`);
}

/** Unlike `file.text()`, a FileReader honours the byte-order mark of a spreadsheet's UTF-16. */
function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      resolve(reader.result as string);
    };
    reader.onerror = () => {
      reject(new Error("It could not be read."));
    };
    reader.readAsText(file);
  });
}

async function showLists(): Promise<void> {
  const items = ((await loadSetting("ratingLists")) ?? []).map(({ name, entries }) =>
    removableItem(name, counted(Object.values(entries).flat().length), async () => {
      await saveSetting("ratingLists", await listsOtherThan(name));
      await showLists();
      report(status, `Removed ${name}.`);
      picker.focus();
    }),
  );
  byId("lists", HTMLUListElement).replaceChildren(...items);
}

async function listsOtherThan(name: string) {
  return ((await loadSetting("ratingLists")) ?? []).filter((list) => list.name !== name);
}

function counted(ratings: number): string {
  return `${ratings.toLocaleString("en")} ${ratings === 1 ? "rating" : "ratings"}`;
}
