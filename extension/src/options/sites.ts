/** The sections on automatic checking and on marks on links. */

import { byId } from "@view/dom.js";
import { ALL_SITES, type Feature, FEATURES, loadSiteAccess, nameOf, turnOff, turnOn } from "../sites";
import { removableItem } from "./parts";

const everywhere = (feature: Feature) => byId(`${feature}-everywhere`, HTMLInputElement);

export function setUpSites(): Promise<void> {
  for (const feature of FEATURES) {
    const box = everywhere(feature);
    box.addEventListener("change", () => {
      if (box.checked) void turnOn(feature, ALL_SITES).then((isOn) => (box.checked = isOn));
      else void turnOff(feature, ALL_SITES);
    });
  }
  chrome.storage.local.onChanged.addListener((changes) => {
    if ("siteAccess" in changes) void showSites();
  });
  return showSites();
}

async function showSites(): Promise<void> {
  const access = await loadSiteAccess();
  for (const feature of FEATURES) {
    everywhere(feature).checked = ALL_SITES.every((pattern) => access[feature].includes(pattern));
    const single = access[feature].filter((pattern) => !ALL_SITES.includes(pattern));
    const items = Array.from(Map.groupBy(single, nameOf), ([name, patterns]) =>
      removableItem(name, "", () => turnOff(feature, patterns)),
    );
    byId(`${feature}-sites`, HTMLUListElement).replaceChildren(...items);
  }
}
