/** Runs each feature's script on the sites where it is on, open tabs included, and on no others. */

import { covers, type Feature, FEATURES, loadSiteAccess, NOWHERE, type SiteAccess, type Stored } from "../sites";
import type { TurnedOff } from "../while-on";

/** Comments and feeds are often in frames. */
const IN_ALL_FRAMES: Record<Feature, boolean> = { automatic: false, links: true };

export function watchSiteAccess(): void {
  chrome.runtime.onInstalled.addListener(inTurn(startUp));
  chrome.runtime.onStartup.addListener(inTurn(startUp));
  chrome.permissions.onAdded.addListener(inTurn(followPermissions));
  chrome.permissions.onRemoved.addListener(inTurn(followPermissions));
  chrome.storage.local.onChanged.addListener(
    inTurn(async ({ siteAccess, siteRequest }: Record<string, chrome.storage.StorageChange>) => {
      if (siteRequest?.newValue) await followPermissions();
      if (!siteAccess) return;
      const { oldValue = NOWHERE, newValue = NOWHERE } = siteAccess as Partial<Record<string, SiteAccess>>;
      await registerScripts();
      await applyToOpenTabs(oldValue, newValue);
    }),
  );
}

/** These events come in bursts, and two changes at once would clash. */
function inTurn<Args extends unknown[]>(action: (...args: Args) => Promise<void>) {
  return (...args: Args) => void navigator.locks.request("sites", () => action(...args));
}

async function startUp(): Promise<void> {
  // 0.2.0 kept no record: every site that it had been granted was checked automatically.
  if (!(await chrome.storage.local.get<Stored>("siteAccess")).siteAccess) {
    const { origins: automatic = [] } = await chrome.permissions.getAll();
    await chrome.storage.local.set<Stored>({ siteAccess: { ...NOWHERE, automatic } });
  }
  await registerScripts();
}

/** Takes in a request that has been granted, and drops the sites whose permission the user has taken away. */
async function followPermissions(): Promise<void> {
  const { siteRequest } = await chrome.storage.local.get<Stored>("siteRequest");
  const before = await loadSiteAccess();
  const siteAccess = { ...before };
  if (siteRequest && (await chrome.permissions.contains({ origins: siteRequest.origins }))) {
    siteAccess[siteRequest.feature] = [...new Set([...before[siteRequest.feature], ...siteRequest.origins])];
    await chrome.storage.local.remove("siteRequest");
  }
  for (const feature of FEATURES) {
    const held = await Promise.all(siteAccess[feature].map((site) => chrome.permissions.contains({ origins: [site] })));
    siteAccess[feature] = siteAccess[feature].filter((_, index) => held[index]);
  }
  if (JSON.stringify(siteAccess) !== JSON.stringify(before)) await chrome.storage.local.set<Stored>({ siteAccess });
}

async function registerScripts(): Promise<void> {
  const access = await loadSiteAccess();
  await chrome.scripting.unregisterContentScripts();
  for (const id of FEATURES.filter((feature) => access[feature].length)) {
    const script = { id, js: [`${id}.js`], matches: access[id], allFrames: IN_ALL_FRAMES[id] };
    await chrome.scripting.registerContentScripts([script]);
  }
}

async function applyToOpenTabs(before: SiteAccess, after: SiteAccess): Promise<void> {
  for (const { id: tabId = chrome.tabs.TAB_ID_NONE, url = "" } of await chrome.tabs.query({ discarded: false })) {
    for (const feature of FEATURES) {
      const [wasOn, isOn] = [before, after].map((access) => access[feature].some((pattern) => covers(pattern, url)));
      // Neither is awaited, since a tab may be frozen. Either fails in a tab that is closing or has no script.
      if (isOn && !wasOn) {
        const target = { tabId, allFrames: IN_ALL_FRAMES[feature] };
        chrome.scripting.executeScript({ target, files: [`${feature}.js`] }).catch(() => undefined);
      } else if (!isOn && (wasOn || !url)) {
        // A tab's address is hidden once its permission has gone.
        chrome.tabs.sendMessage<TurnedOff>(tabId, { turnedOff: feature }).catch(() => undefined);
      }
    }
  }
}
