/** Added to each timed popup. It reports when the popup held a verdict, then closes it. */

new MutationObserver(async (changes, observer) => {
  const shown = document.querySelector("[data-verdict]");
  if (!shown) return;
  observer.disconnect();
  const body = JSON.stringify({ ...shown.dataset, finished: Date.now() });
  await fetch(document.querySelector("[data-report]").dataset.report, { method: "POST", mode: "no-cors", body });
  if (shown.dataset.verdict === "none") await chrome.runtime.sendMessage("Wake the empty popup's background script.");
  close();
}).observe(document, { childList: true, subtree: true });
