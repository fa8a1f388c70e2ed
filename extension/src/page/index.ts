/**
 * The script that a check injects. It keeps the outcome with the text that was judged, and asks for another check
 * when the reader comes to see other text. The rest of the extension reaches it through `PageCalls`.
 */

import { type Checked, send } from "../messages";
import { findFrame, type Frame, placeOf } from "./frames";
import { isMarked, mark, unmark } from "./highlight";
import { type Reading, readPage, readSelection, type Traced } from "./read";
import { Watch } from "./watch";

/** What one document shows the reader now. */
export interface Sight {
  reading: Reading;
  /** Goes up whenever the reading changes. */
  edition: number;
  /** The reader chose to have this text checked, though it is not an article. */
  isDoubtful: boolean;
  url: string;
  place: string;
  frame: Frame | null;
  /** The last outcome, if it was for this edition. */
  kept: Checked | undefined;
}

export type PageCalls = ReturnType<typeof start>;

declare global {
  var sniffTest: PageCalls | undefined;
}

function start() {
  let story: Traced | undefined;
  let selection: Traced | undefined;
  let storyData: [Text, string][] = [];
  // From the time, so that no edition of one document is taken for one of the next.
  let [edition, identity] = [Date.now(), ""];
  /** All that an outcome depends on: now, and when the kept one was made. */
  let [state, checkedState] = ["", ""];
  /** The page's address and headline: now, and when the reader chose “Check anyway”. */
  let [heading, insistedOn] = ["", ""];
  let frameElement: Element | undefined;
  let kept: Checked | undefined;
  let marksFollowStory = false;
  let watch: Watch | undefined;

  function look(): Sight {
    const url = location.href.replace(/#.*/, "");
    const title = story?.reading.title;
    story = readPage();
    heading = `${url} ${story.reading.title}`;
    const isDoubtful = heading === insistedOn;
    if (isDoubtful) story = readPage(true);
    if (identify(story.reading, url) !== identity) {
      [edition, identity, kept] = [edition + 1, identify(story.reading, url), undefined];
      // A story that grows, as a live blog does, keeps its marks.
      if (story.reading.kind !== "article" || story.reading.title !== title) unmark();
    }
    const judged = story.reading.kind === "article" ? [...story.nodes.title, ...story.nodes.text] : [];
    storyData = judged.filter((node) => node.isConnected).map((node) => [node, node.data]);
    const found = isDoubtful ? null : findFrame(story);
    const frame = found && { place: found.place, ifClosed: found.ifClosed };
    frameElement = found?.element;
    state = JSON.stringify([edition, url, frame]);
    return { reading: story.reading, edition, isDoubtful, url, place: placeOf(window), frame, kept };
  }

  function lookAgain(): void {
    // Updating or removing the extension leaves this script behind, with nobody to tell.
    if (!chrome.runtime.id) {
      stop();
      return;
    }
    const wasIntact = isIntact();
    look();
    if (state !== checkedState) askForCheck();
    else if (!wasIntact) repaint();
  }

  function isIntact(): boolean {
    return storyData.every(([node, data]) => node.isConnected && node.data === data);
  }

  function askForCheck(): void {
    if (!watch) return;
    checkedState = "";
    if (window === top) void send("follow");
    else {
      // The next check may pass this frame over. If it does not, the watch starts again.
      stop();
      void send("frameChanged");
    }
  }

  function repaint(): void {
    if (!isMarked() || !marksFollowStory || !story || !kept) return;
    mark(story, kept.result);
  }

  function stop(): void {
    watch?.stop();
    [watch, checkedState] = [undefined, ""];
  }

  // The browser clears the badge when a page is left, and does not bring it back with the page.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) askForCheck();
  });
  document.addEventListener(
    "load",
    ({ target }) => {
      if (target === frameElement) askForCheck();
    },
    true,
  );
  if (window !== top) addEventListener("pagehide", askForCheck);

  return {
    look,
    /** Has the page read as an article, for as long as its address and headline stay. */
    insist(): void {
      [insistedOn, identity] = [heading, ""];
    },
    readSelection: () => (selection = readSelection()).reading,
    /** False when the reader has moved on from the edition that was judged. */
    keep(judged: number, outcome: Checked): boolean {
      watch ??= new Watch(lookAgain, isIntact);
      if (judged !== edition) return false;
      [kept, checkedState] = [outcome, state];
      repaint();
      return true;
    },
    /** The outcome for what the reader sees now, if this document alone can tell. */
    recall(): Checked | undefined {
      watch?.catchUp();
      watch?.soon();
      return state === checkedState && isIntact() && !frameElement ? kept : undefined;
    },
    /** Asks for another check, once the page is in view. */
    refresh(): void {
      checkedState = "";
      watch?.soon();
    },
    stop,
    mark({ subject, result, source }: Checked, chosen: number): boolean {
      marksFollowStory = subject !== "selection";
      const traced = marksFollowStory ? source?.edition === edition && story : selection;
      if (traced) mark(traced, result, chosen);
      return isMarked();
    },
    unmark,
    /** Undefined rather than false, so that of all a tab's frames only one with marks answers. */
    isMarked: () => isMarked() || undefined,
  };
}

/** A clock or a counter in a story does not make it another, and a page without a story is known by its address. */
function identify(reading: Reading, url: string): string {
  return JSON.stringify({ ...reading, text: reading.kind === "article" ? reading.text.replace(/\d+/g, "0") : url });
}

if (!globalThis.sniffTest) {
  const calls = (globalThis.sniffTest = start());
  chrome.runtime.onMessage.addListener(({ call, args }: { call?: keyof PageCalls; args: never[] }, _, respond) => {
    const answer = call && (calls[call] as (...args: never[]) => unknown)(...args);
    if (answer !== undefined) respond(answer);
  });
}
