/** The parts of the popup that are about the site rather than the article. */

import { byId, element } from "@view/dom.js";
import { icon } from "@view/icons.js";
import { findRating, type Rating } from "../ratings/lookup";
import { loadSetting } from "../settings";
import { ALL_SITES, isWebAddress, setAutomatic, sitePattern } from "../sites";

export async function showRatings(url: string): Promise<void> {
  if (!isWebAddress(url)) return;
  const ratings = ((await loadSetting("ratingLists")) ?? []).flatMap((list) => findRating(list, url) ?? []);
  const holder = byId("ratings", HTMLDivElement);
  holder.replaceChildren(...ratings.map(renderRating));
  holder.hidden = !ratings.length;
}

export async function showAutomaticSwitch(url: string): Promise<void> {
  if (!isWebAddress(url)) return;
  const origins = [sitePattern(url)];
  const [isOn, isOnEverywhere] = await Promise.all([
    chrome.permissions.contains({ origins }),
    chrome.permissions.contains({ origins: ALL_SITES }),
  ]);
  const box = byId("automatic", HTMLInputElement);
  box.checked = isOn;
  box.disabled = isOnEverywhere;
  box.addEventListener("change", () => void setAutomatic(origins, box.checked).then((on) => (box.checked = on)));
  byId("automatic-label", HTMLSpanElement).textContent = isOnEverywhere
    ? "Every site is checked automatically"
    : `Check ${new URL(url).hostname.replace(/^www\./, "")} automatically`;
  byId("site", HTMLElement).hidden = false;
}

function renderRating({ list, outlet, rating }: Rating): HTMLElement {
  const text = element(
    "div",
    {},
    element("h2", {}, `${outlet}: ${rating}`),
    element("p", { class: "hint" }, `From your list “${list}”. Not part of the verdict.`),
  );
  return element("section", { class: "rating" }, icon("list"), text);
}
