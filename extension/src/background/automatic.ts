/** Keeps the automatic script registered for the granted sites, and for no others. */

import { grantedSites } from "../sites";

export function registerAutomaticChecks(): void {
  // Permission events come in bursts, and two registrations at once would clash.
  void navigator.locks.request("automatic", async () => {
    const matches = await grantedSites();
    await chrome.scripting.unregisterContentScripts();
    if (matches.length)
      await chrome.scripting.registerContentScripts([{ id: "automatic", js: ["automatic.js"], matches }]);
  });
}
