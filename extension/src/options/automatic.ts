/** The section on automatic checking. */

import { byId } from "@view/dom.js";
import { ALL_SITES, grantedSites, setAutomatic } from "../sites";
import { removableItem } from "./parts";

const allSites = byId("all-sites", HTMLInputElement);

export function setUpAutomatic(): Promise<void> {
  allSites.addEventListener("change", () => void setAutomatic(ALL_SITES, allSites.checked).then(showSites));
  chrome.permissions.onAdded.addListener(() => void showSites());
  chrome.permissions.onRemoved.addListener(() => void showSites());
  return showSites();
}

async function showSites(): Promise<void> {
  const granted = await grantedSites();
  allSites.checked = ALL_SITES.every((pattern) => granted.includes(pattern));
  const items = granted
    .filter((pattern) => !ALL_SITES.includes(pattern))
    .map((pattern) =>
      removableItem(pattern.replace(/^https:\/\/|\/\*$/g, ""), "", () => setAutomatic([pattern], false)),
    );
  byId("sites", HTMLUListElement).replaceChildren(...items);
}
