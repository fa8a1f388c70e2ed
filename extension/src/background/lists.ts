/** The downloads that keep the stored lists fresh. */

import type { StoredList } from "../classifier/types";
import { download, readOwnList, sizeOf } from "../list-files";
import { CATALOGUE, LEAST_SHARE_KEPT, type PublicList } from "../outlets/catalogue";
import { readList } from "../outlets/read";
import { changeSetting, loadSetting, migrateSettings, type OwnList, saveEntry } from "../settings";

const DAY_MINUTES = 24 * 60;
const WEEK_MS = 7 * DAY_MINUTES * 60_000;

/** Makes these the public lists that the reader has agreed to, drops the others and fetches what is missing. */
export async function subscribe(ids: string[] = CATALOGUE.map(({ id }) => id)): Promise<void> {
  await changeSetting("subscribed", () => ids);
  await storePublic([]);
  await updateLists("due");
}

/** Downloads nothing that the reader has not agreed to. A list that fails stays due, so it is tried again daily. */
export async function updateLists(which: "due" | "all"): Promise<void> {
  const isWanted = (date?: string) => which === "all" || !date || Date.now() - Date.parse(date) >= WEEK_MS;
  await navigator.locks.request("downloads", async () => {
    const [subscribed = [], stored = [], own = []] = await Promise.all([
      loadSetting("subscribed"),
      loadSetting("publicLists"),
      loadSetting("ratingLists"),
    ]);
    await Promise.all([
      ...CATALOGUE.filter(({ id }) => subscribed.includes(id)).map(async (list) => {
        const last = stored.find(({ id }) => id === list.id);
        if (isWanted(last?.date)) await noteFailure(list.id, updatePublic(list, last));
      }),
      ...own.map(async (list) => {
        if (list.address && isWanted(list.date)) await noteFailure(list.address, updateOwn(list, list.address));
      }),
    ]);
  });
}

async function updatePublic({ id, files }: PublicList, last?: StoredList): Promise<void> {
  const texts = await Promise.all(files.map(async ({ address }) => (await download(address)).text()));
  await storePublic([readList(id, texts, last?.count)]);
}

/** Keeps only the lists that are still ticked: the reader may have changed their mind during a download. */
function storePublic(fresh: StoredList[]): Promise<void> {
  return changeSetting("publicLists", async (stored = []) => {
    const subscribed = (await loadSetting("subscribed")) ?? [];
    return subscribed.flatMap((id) => [...fresh, ...stored].find((list) => list.id === id) ?? []);
  });
}

async function updateOwn(last: OwnList, address: string): Promise<void> {
  const { list } = await readOwnList(last.name, await download(address));
  if (sizeOf(list) < sizeOf(last) * LEAST_SHARE_KEPT) {
    throw new Error(`It has ${sizeOf(list)} ratings where it had ${sizeOf(last)}, so it seems to be cut short.`);
  }
  await changeSetting("ratingLists", (own) =>
    own?.map((old) => (old.address === address ? { ...list, address } : old)),
  );
}

async function noteFailure(key: string, updating: Promise<void>): Promise<void> {
  const failure = await updating.catch((error: unknown) => (error as Error).message);
  await saveEntry("listFailures", key, failure ?? undefined);
}

export function setUpLists(): void {
  chrome.alarms.onAlarm.addListener(() => void updateLists("due"));
  // Browsers may drop alarms when they close.
  for (const start of [chrome.runtime.onInstalled, chrome.runtime.onStartup]) {
    start.addListener(() => void chrome.alarms.create("lists", { delayInMinutes: 1, periodInMinutes: DAY_MINUTES }));
  }
  chrome.runtime.onInstalled.addListener(({ reason }) => {
    if (reason === "install") void chrome.tabs.create({ url: "welcome.html" });
    else void migrateSettings();
  });
}
