/** Says when to read the page again: whenever what the reader sees may have changed, but not so often that it shows. */

/** Long enough for a script to finish drawing a story. */
const SOON_MS = 250;
/** A page that keeps changing by itself is left alone for this many times what a look at it costs. */
const REST = 100;
const LONGEST_REST_MS = 4000;
/** After these the reader expects to see something new. */
const READERS_ACTS = ["click", "scrollend", "visibilitychange"];
/** These can show or hide text without a change to the document's tree. */
const QUIET_CHANGES = ["load", "toggle", "transitionend", "animationend"];

export class Watch {
  #due = Infinity;
  #rested = 0;
  #timer: number | undefined;
  readonly #look: () => void;
  readonly #mutations: MutationObserver;
  readonly #stopped = new AbortController();

  /** `isIntact` is a cheap test of whether the text that was last read is still in the page. */
  constructor(look: () => void, isIntact: () => boolean) {
    const changed = () => {
      this.#lookIn(isIntact() ? Math.max(SOON_MS, this.#rested - performance.now()) : SOON_MS);
    };
    const options = { capture: true, passive: true, signal: this.#stopped.signal };
    for (const type of READERS_ACTS) document.addEventListener(type, this.soon, options);
    for (const type of QUIET_CHANGES) document.addEventListener(type, changed, options);
    window.navigation.addEventListener("currententrychange", this.soon, options);
    addEventListener("resize", changed, options);
    this.#look = look;
    this.#mutations = new MutationObserver(changed);
    // The page may have changed since it was read. This look also starts the observer.
    this.soon();
  }

  readonly soon = (): void => {
    this.#lookIn(SOON_MS);
  };

  /** Looks now if a look is owed. */
  catchUp(): void {
    if (this.#due === Infinity) return;
    this.#due = Infinity;
    clearTimeout(this.#timer);
    const start = performance.now();
    this.#observe(document);
    this.#look();
    this.#rested = start + Math.min(LONGEST_REST_MS, REST * (performance.now() - start));
  }

  stop(): void {
    this.#stopped.abort();
    this.#mutations.disconnect();
    clearTimeout(this.#timer);
  }

  /** An observer sees into a shadow root only when it is given that too. */
  #observe(root: Document | ShadowRoot): void {
    this.#mutations.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
    for (const { shadowRoot } of root.querySelectorAll("*")) if (shadowRoot) this.#observe(shadowRoot);
  }

  #lookIn(delay: number): void {
    if (document.hidden || performance.now() + delay >= this.#due) return;
    this.#due = performance.now() + delay;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.catchUp();
    }, delay);
  }
}
