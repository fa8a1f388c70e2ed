/** Added to each timed popup. It reports when the popup held advice, and when a whole result, then closes it. */

let advised;
new MutationObserver(async (changes, observer) => {
  if (document.querySelector("[data-advice]")) advised ??= Date.now();
  const shown = document.querySelector("[data-verdict]");
  if (!shown) return;
  observer.disconnect();
  const body = JSON.stringify({ ...shown.dataset, advised, finished: Date.now() });
  await fetch(document.querySelector("[data-report]").dataset.report, { method: "POST", mode: "no-cors", body });
  if (shown.dataset.verdict === "none") await chrome.runtime.sendMessage("Wake the empty popup's background script.");
  close();
}).observe(document, { childList: true, subtree: true });
