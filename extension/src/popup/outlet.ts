/** What the reader can do about an outlet: trust or distrust it, and get the lists that rate it. */

import rules from "@data/outlets.json" with { type: "json" };
import { button, type Child, element } from "@view/dom.js";
import type { Result } from "@view/result.js";
import { send } from "../messages";
import { loadSetting, saveEntry } from "../settings";

/** Each of these only writes the settings. The popup is drawn again when the lookup changes. */
export async function outletTools({ outlet }: Pick<Result, "outlet">): Promise<Child> {
  if (!outlet) return null;
  const [trusted, lists] = await Promise.all([loadSetting("trusted"), listsLine()]);
  const choice = trusted?.[outlet.site];
  const choose = (trust: boolean | undefined, label: string, action = label) =>
    button(
      { class: "quiet", "aria-label": `${action} ${outlet.site}` },
      () => saveEntry("trusted", outlet.site, trust),
      label,
    );
  const choices =
    choice === undefined
      ? [choose(true, "Trust"), " · ", choose(false, "Distrust")]
      : [choose(undefined, "Undo", "Undo your choice for")];
  // A platform has nobody to trust. The lookup's own test would bring the public suffix list into the popup.
  const line = !rules.platforms.includes(outlet.site) && element("p", { class: "hint choices" }, ...choices);
  return element("div", { class: "outlet-tools" }, line, lists);
}

/** The offer until it is answered, and afterwards a word if no list could be fetched. */
async function listsLine(): Promise<Child> {
  const [subscribed, failures] = await Promise.all([loadSetting("subscribed"), loadSetting("listFailures")]);
  if (!subscribed) return offer();
  if (!subscribed.length || !subscribed.every((id) => failures?.[id])) return null;
  const why = button({ class: "quiet" }, () => chrome.runtime.openOptionsPage(), "See why");
  return element("p", { class: "hint" }, "The outlet lists could not be downloaded. ", why);
}

function offer(): HTMLElement {
  const answer = async (subscribing: Promise<unknown>, meanwhile = "") => {
    panel.replaceChildren(meanwhile);
    await subscribing;
    panel.replaceWith((await listsLine()) || "");
  };
  const panel = element(
    "div",
    { class: "panel stack", role: "status" },
    element(
      "p",
      {},
      "Public lists rate thousands of outlets. They come from GitHub weekly. Look-ups stay on this device.",
    ),
    element(
      "div",
      { class: "actions" },
      button(
        { class: "button primary" },
        () => answer(send("subscribe"), "Downloading the lists…"),
        "Get the outlet lists",
      ),
      button({ class: "button" }, () => answer(send("subscribe", [])), "No thanks"),
    ),
  );
  return panel;
}
