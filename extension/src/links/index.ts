/** Runs on sites with marks on links. It asks the background script about each link that leaves the site. */

import type { LinkMark, OutletsChanged } from "../background/links";
import { send } from "../messages";
import { isWebAddress } from "../sites";
import { whileOn } from "../while-on";
import { destinationOf } from "./destination";
import { redraw, setMark } from "./marks";
import { watchLinks } from "./watch";

whileOn("links", (signal, stop) => {
  const destinations = new WeakMap<HTMLAnchorElement, string>();
  const home = `${location.origin}/`;

  function review(links: Iterable<HTMLAnchorElement>): void {
    const changed = [];
    for (const link of links) {
      const [before, now] = [destinations.get(link), destinationOf(link)];
      if (before === now) {
        redraw(link);
        continue;
      }
      // Feeds recycle their links, and the old mark must not stand for a moment beside the new destination.
      setMark(link, undefined);
      destinations.set(link, now);
      changed.push(link);
    }
    void ask(changed);
  }

  async function ask(links: HTMLAnchorElement[]): Promise<void> {
    const leaving = links.flatMap((link) => {
      const address = destinations.get(link) ?? "";
      return isWebAddress(address) && !address.startsWith(home) ? { link, address } : [];
    });
    if (!leaving.length) return;
    let marks: Partial<Record<number, LinkMark>> | undefined;
    try {
      marks = await send(
        "linkMarks",
        location.href,
        leaving.map(({ address }) => address),
      );
    } catch {
      // The extension has been updated or removed.
    }
    if (!marks) stop();
    if (!marks || signal.aborted) return;
    leaving.forEach(({ link, address }, index) => {
      if (destinations.get(link) === address) setMark(link, marks[index]);
    });
  }

  const findAll = watchLinks(review, signal);
  function onMessage({ outletsChanged }: Partial<OutletsChanged>): undefined {
    if (outletsChanged) void ask([...findAll()]);
  }
  chrome.runtime.onMessage.addListener(onMessage);
  // A page that comes back from the browser's history has missed its messages.
  addEventListener("pageshow", ({ persisted }) => persisted && void ask([...findAll()]), { signal });
  signal.addEventListener("abort", () => {
    for (const link of findAll()) setMark(link, undefined);
    chrome.runtime.onMessage.removeListener(onMessage);
  });
});
