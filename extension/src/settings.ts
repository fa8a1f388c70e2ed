/** What the user has set. It is kept on this device and never synced. */

import { get, set } from "idb-keyval";

import type { RatingList, StoredList } from "./classifier/types";

export interface Server {
  address: string;
  token: string;
}

/** One with an address is downloaded again each week. */
export type OwnList = RatingList & { address?: string };

export interface Settings {
  /** Saved only once the user has agreed to send addresses there. */
  server: Server;
  /** The public lists that the user has agreed to download, by id. Missing until they have answered the offer. */
  subscribed: string[];
  publicLists: StoredList[];
  ratingLists: OwnList[];
  /** Why a list's last download failed, by a public list's id or an own list's address. */
  listFailures: Record<string, string>;
  trusted: Record<string, boolean>;
}

// Content scripts can read `storage.local`, and Firefox cannot shut them out. So the token lives in IndexedDB.
const TOKEN = "token";

export async function loadSetting<Key extends keyof Settings>(key: Key): Promise<Settings[Key] | undefined> {
  const stored = await chrome.storage.local.get<Partial<Settings>>(key);
  if (stored.server) stored.server = Object.assign({ token: (await get<string>(TOKEN)) ?? "" }, stored.server);
  const value: unknown = stored[key];
  return (typeof value === "string" ? JSON.parse(value) : value) as Settings[Key] | undefined;
}

export async function saveSetting<Key extends keyof Settings>(key: Key, value: Settings[Key] | undefined) {
  const { server, ratingLists }: Partial<Settings> = { [key]: value };
  if (key === "server") await set(TOKEN, server?.token);
  if (server) await chrome.storage.local.set({ server: { address: server.address } });
  // A long list loads several times as fast from one string as from the browser's own tree of values.
  else if (ratingLists) await chrome.storage.local.set({ ratingLists: JSON.stringify(ratingLists) });
  else if (value) await chrome.storage.local.set({ [key]: value });
  else await chrome.storage.local.remove(key);
}

/** The popup, the settings page and the background may all change a setting at once, so they take turns. */
export async function changeSetting<Key extends keyof Settings>(
  key: Key,
  change: (now: Settings[Key] | undefined) => Settings[Key] | undefined | Promise<Settings[Key]>,
): Promise<void> {
  await navigator.locks.request(`setting ${key}`, async () => saveSetting(key, await change(await loadSetting(key))));
}

/** In the background script, call it at the top level, so that a change wakes the script. */
export function onSettingChanged(keys: (keyof Settings)[], listener: () => unknown): void {
  chrome.storage.local.onChanged.addListener((changes) => {
    if (keys.some((key) => key in changes)) listener();
  });
}

/** Version 0.2.0 kept the token beside the address. Saving it again parts them. */
export function migrateSettings(): Promise<void> {
  return changeSetting("server", (server) => server);
}

/** Sets one entry of a setting that has many. Undefined removes it. */
export function saveEntry<Key extends "trusted" | "listFailures">(
  key: Key,
  name: string,
  value: Settings[Key][string] | undefined,
): Promise<void> {
  return changeSetting(key, (entries) => {
    const others = Object.entries(entries ?? {}).filter(([other]) => other !== name);
    return Object.fromEntries(value === undefined ? others : [...others, [name, value]]) as Settings[Key];
  });
}
