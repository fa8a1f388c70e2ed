/** For the scripts that run on a site only while the user has their feature on there. */

import type { Feature } from "./sites";

export interface TurnedOff {
  turnedOff: Feature;
}

declare global {
  var sniffTestRunning: Set<Feature> | undefined;
}

/** Starts a feature, unless it already runs in this frame. The signal aborts when it is turned off or calls `stop`. */
export function whileOn(feature: Feature, start: (signal: AbortSignal, stop: () => void) => void): void {
  const running = (globalThis.sniffTestRunning ??= new Set());
  if (running.has(feature)) return;
  const life = new AbortController();
  function onMessage({ turnedOff }: Partial<TurnedOff>): undefined {
    if (turnedOff === feature) stop();
  }
  function stop(): void {
    running.delete(feature);
    life.abort();
    chrome.runtime.onMessage.removeListener(onMessage);
  }
  running.add(feature);
  chrome.runtime.onMessage.addListener(onMessage);
  start(life.signal, stop);
}
