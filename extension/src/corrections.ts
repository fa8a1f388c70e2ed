/** Articles that the reader has labelled. They are kept in IndexedDB, which content scripts cannot open. */

import { clear, createStore, del, set, values } from "idb-keyval";

import type { Probabilities } from "@view/result.js";

export interface Correction {
  title: string;
  text: string;
  label: keyof Probabilities;
  url: string;
  outlet: string;
  /** When it was saved, in ISO 8601. */
  saved: string;
}

const store = createStore("corrections", "articles");

/** Newest first. */
export async function loadCorrections(): Promise<Correction[]> {
  return (await values<Correction>(store)).sort((a, b) => b.saved.localeCompare(a.saved));
}

/** An article has one label, so a second replaces the first. */
export async function saveCorrection(correction: Correction): Promise<void> {
  await set(await keyOf(correction), correction, store);
}

export async function deleteCorrection(correction: Correction): Promise<void> {
  await del(await keyOf(correction), store);
}

export function deleteCorrections(): Promise<void> {
  return clear(store);
}

function keyOf({ title, text }: Correction): Promise<ArrayBuffer> {
  return crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${title}\n${text}`));
}
