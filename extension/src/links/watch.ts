/** Finds a page's links as they come and change, in open shadow roots too. */

const CHANGES = { childList: true, subtree: true, attributeFilter: ["href"] };

type Links = Set<HTMLAnchorElement>;

/** Reports every link at once, and from then on those that change. Returns a function that finds them all again. */
export function watchLinks(report: (links: Links) => void, signal: AbortSignal): () => Links {
  const watched = new WeakSet<Node>();
  const observer = new MutationObserver((records) => {
    const links: Links = new Set();
    const added = new Set<Node | null>();
    for (const { target, addedNodes } of records) {
      const around = target instanceof Element && target.closest("a");
      if (around instanceof HTMLAnchorElement) links.add(around);
      for (const node of addedNodes) added.add(node);
    }
    for (const node of added) {
      if (node instanceof Element && node.isConnected && !added.has(node.parentNode)) collect(node, links);
    }
    report(links);
  });

  function collect(top: Node, links: Links): Links {
    const walker = document.createTreeWalker(top, NodeFilter.SHOW_ELEMENT);
    for (let node: Node | null = top; node; node = walker.nextNode()) {
      if (node instanceof HTMLAnchorElement) links.add(node);
      const { shadowRoot } = node as Partial<Element>;
      if (shadowRoot) watch(shadowRoot, links);
    }
    return links;
  }

  function watch(root: Node, links: Links = new Set()): Links {
    watched.add(root);
    if (!signal.aborted) observer.observe(root, CHANGES);
    return collect(root, links);
  }

  // No event tells of a shadow root that is attached later, so it is found when the reader first reaches into it.
  function onReach(event: Event): void {
    for (const { shadowRoot } of event.composedPath() as Partial<Element>[]) {
      if (shadowRoot && !watched.has(shadowRoot)) report(watch(shadowRoot));
    }
  }
  for (const type of ["pointerover", "focusin"]) addEventListener(type, onReach, { signal, capture: true });

  signal.addEventListener("abort", observer.disconnect.bind(observer));
  report(watch(document));
  return () => watch(document);
}
