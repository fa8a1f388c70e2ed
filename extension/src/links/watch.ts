/** Finds a page's links as they come and change, in open shadow roots too. It runs only when the page changes. */

const CHANGES = { childList: true, subtree: true, attributeFilter: ["href"] };

/** Reports every link at once, and from then on those that change. Returns a function that finds them all again. */
export function watchLinks(report: (links: Iterable<HTMLAnchorElement>) => void, signal: AbortSignal) {
  const observer = new MutationObserver((records) => {
    const links = new Set<HTMLAnchorElement>();
    const added = new Set<Node | null>();
    for (const { target, addedNodes } of records) {
      const around = target instanceof Element && target.closest("a");
      if (around instanceof HTMLAnchorElement) links.add(around);
      for (const node of addedNodes) added.add(node);
    }
    for (const node of added) {
      if (node instanceof Element && node.isConnected && !added.has(node.parentNode)) collect(node, links);
    }
    if (links.size) report(links);
  });

  function collect(top: Node, links: Set<HTMLAnchorElement>): Set<HTMLAnchorElement> {
    const walker = document.createTreeWalker(top, NodeFilter.SHOW_ELEMENT);
    for (let node: Node | null = top; node; node = walker.nextNode()) {
      if (node instanceof HTMLAnchorElement) links.add(node);
      const { shadowRoot } = node as Partial<Element>;
      if (!shadowRoot) continue;
      if (!signal.aborted) observer.observe(shadowRoot, CHANGES);
      collect(shadowRoot, links);
    }
    return links;
  }

  const findAll = () => collect(document, new Set());
  observer.observe(document, CHANGES);
  signal.addEventListener("abort", () => {
    observer.disconnect();
  });
  report(findAll());
  return findAll;
}
