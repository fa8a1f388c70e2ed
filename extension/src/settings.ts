/** What the user has set. It is kept on this device and never synced. */

import type { RatingList } from "./ratings/lookup";

export interface Server {
  address: string;
  token: string;
}

interface Settings {
  /** Saved only once the user has agreed to send addresses there. */
  server: Server;
  ratingLists: RatingList[];
}

export async function loadSetting<Key extends keyof Settings>(key: Key): Promise<Settings[Key] | undefined> {
  return (await chrome.storage.local.get<Partial<Settings>>(key))[key];
}

export function saveSetting<Key extends keyof Settings>(key: Key, value: Settings[Key] | undefined): Promise<void> {
  return value === undefined ? chrome.storage.local.remove(key) : chrome.storage.local.set({ [key]: value });
}
