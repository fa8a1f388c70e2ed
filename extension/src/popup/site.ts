/** The parts of the popup that are about the site rather than the article. */

import { byId } from "@view/dom.js";
import { ALL_SITES, isWebAddress, setAutomatic, sitePattern } from "../sites";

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
