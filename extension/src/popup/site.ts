/** The tick boxes that turn a feature on for the site in the tab. */

import { byId, element } from "@view/dom.js";
import { send } from "../messages";
import {
  ALL_SITES,
  covers,
  type Feature,
  FEATURES,
  isFirefox,
  isWebAddress,
  loadSiteAccess,
  nameOf,
  patternsFor,
  turnOff,
  turnOn,
} from "../sites";

const LABELS: Record<Feature, { on: (site: string) => string; everywhere: string }> = {
  automatic: { on: (site) => `Check ${site} automatically`, everywhere: "Every site is checked automatically" },
  links: { on: (site) => `Mark doubtful links on ${site}`, everywhere: "Doubtful links are marked on every site" },
};

export async function showSiteSwitches(url: string): Promise<void> {
  if (!isWebAddress(url)) return;
  const [access, site] = await Promise.all([loadSiteAccess(), send("siteOf", new URL(url).hostname)]);
  const switches = FEATURES.map((feature) => {
    const reaching = access[feature].filter((pattern) => covers(pattern, url));
    return siteSwitch(feature, site, reaching);
  });
  const footer = byId("site", HTMLElement);
  footer.replaceChildren(...switches);
  footer.hidden = false;
}

/** `reaching` has the patterns that turn the feature on for this page. */
function siteSwitch(feature: Feature, site: string, reaching: string[]): HTMLElement {
  const isNumeric = /(?:\.\d+|\])$/.test(site);
  const origins = patternsFor(isNumeric ? site : `*.${site}`);
  const box = element("input", { type: "checkbox" });
  box.checked = reaching.length > 0;
  box.disabled = reaching.some((pattern) => ALL_SITES.includes(pattern));
  // 0.2.0 was granted one host at a time, and the label must not promise more.
  const label = element(
    "span",
    {},
    box.disabled ? LABELS[feature].everywhere : LABELS[feature].on(reaching[0] ? nameOf(reaching[0]) : site),
  );
  box.addEventListener("change", () => {
    label.textContent = LABELS[feature].on(site);
    if (box.checked) void turnOn(feature, origins, uncoverPrompt).then((isOn) => (box.checked = isOn));
    else void turnOff(feature, [...origins, ...reaching]);
  });
  /** Firefox opens its prompt behind the popup. */
  async function uncoverPrompt(): Promise<void> {
    if (isFirefox() && !(await chrome.permissions.contains({ origins }))) close();
  }
  return element("label", { class: "tick" }, box, label);
}
