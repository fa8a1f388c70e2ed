/** The section on the reader's own lists, and the sites that they trust or distrust. */

import { byId, element } from "@view/dom.js";
import { download, readOwnList, sizeOf } from "../list-files";
import { standingOf } from "../outlets/lookup";
import { changeSetting, loadSetting, onSettingChanged, type OwnList, saveEntry } from "../settings";
import { counted, failureNote, removableItem, report } from "./parts";

const picker = byId("file", HTMLInputElement);
const addressBox = byId("list-address", HTMLInputElement);
const status = byId("ratings-status", HTMLParagraphElement);

export function setUpRatings(): Promise<void> {
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (file) void importList(file.name, Promise.resolve(file));
    picker.value = "";
  });
  byId("follow", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    const { href, hostname, pathname } = new URL(addressBox.value);
    void importList(`${hostname}${pathname.slice(pathname.lastIndexOf("/"))}`, download(href), href);
  });
  onSettingChanged(["ratingLists", "listFailures", "trusted"], showLists);
  return showLists();
}

/** It replaces the list from the same address or, for a file, of the same name. That is how a file is updated. */
async function importList(source: string, file: Promise<Blob>, address?: string): Promise<void> {
  report(status, `Importing ${source}…`);
  try {
    const { list, skipped } = await readOwnList(source.replace(/\.[^./]*$|\/$/, ""), await file);
    const added = { ...list, address };
    await changeSetting("ratingLists", (lists) => [...without(lists, added), added]);
    if (address) await saveEntry("listFailures", address, undefined);
    addressBox.value = "";
    report(status, `Imported ${counted(sizeOf(list), "rating")} from ${source}.${leftOut(skipped)}${unclear(list)}`);
  } catch (error) {
    report(status, `${source} was not imported. ${(error as Error).message}`, true);
  }
}

function leftOut(rows: number[]): string {
  return rows.length ? ` Left out ${rows.length} without a usable domain or rating (row ${firstFew(rows)}).` : "";
}

function unclear({ entries }: OwnList): string {
  const ratings = Object.values(entries).flatMap((site) => site.map(([, rating]) => rating));
  const words = ratings.filter((rating) => !standingOf(rating));
  const examples = firstFew([...new Set(words.map((rating) => `“${rating.replace(/ · .*/, "")}”`))]);
  return words.length
    ? ` The words of ${counted(words.length, "rating")} are shown but give no advice: ${examples}.`
    : "";
}

function firstFew(items: (string | number)[]): string {
  return `${items.slice(0, 3).join(", ")}${items.length > 3 ? " and more" : ""}`;
}

async function showLists(): Promise<void> {
  const [lists = [], failures = {}, trusted = {}] = await Promise.all([
    loadSetting("ratingLists"),
    loadSetting("listFailures"),
    loadSetting("trusted"),
  ]);
  const items = lists.map((list) => {
    const { name, date, address } = list;
    const summary = [counted(sizeOf(list), "rating"), address && "followed", date].filter(Boolean).join(" · ");
    const detail = element("span", {}, summary, failureNote(address && failures[address], date));
    return item(name, detail, async () => {
      await changeSetting("ratingLists", (now) => without(now, list));
      if (address) await saveEntry("listFailures", address, undefined);
    });
  });
  const choices = Object.entries(trusted).map(([site, trust]) =>
    item(site, trust ? "trusted" : "distrusted", () => saveEntry("trusted", site, undefined)),
  );
  byId("lists", HTMLUListElement).replaceChildren(...items, ...choices);
}

function item(name: string, detail: Node | string, remove: () => Promise<void>): HTMLElement {
  return removableItem(name, detail, async () => {
    await remove();
    report(status, `Removed ${name}.`);
    status.focus();
  });
}

function without(lists: OwnList[] | undefined, { name, address }: OwnList): OwnList[] {
  return (lists ?? []).filter((list) => (list.address ?? list.name) !== (address ?? name));
}
