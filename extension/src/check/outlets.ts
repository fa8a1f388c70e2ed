/** The lookup over the stored lists. */

import type { Outlets } from "../outlets/lookup";
import { loadSetting, onSettingChanged } from "../settings";

let outlets: Promise<Outlets> | undefined;

export function loadOutlets(): Promise<Outlets> {
  return (outlets ??= Promise.all([
    import("../outlets/lookup"),
    loadSetting("publicLists"),
    loadSetting("ratingLists"),
    loadSetting("trusted"),
  ]).then(([{ Outlets }, lists, own, trusted]) => new Outlets({ lists, own, trusted })));
}

/** Whoever goes on using the lookup must listen, since that is what renews it. */
export function onOutletsChanged(listener: () => unknown): void {
  onSettingChanged(["publicLists", "ratingLists", "trusted"], () => {
    outlets = undefined;
    listener();
  });
}
