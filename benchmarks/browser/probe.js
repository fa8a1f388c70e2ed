/** Added to each timed popup. It reports when the popup began to run and when it held a verdict, then closes it. */

const started = Date.now();

new MutationObserver(async (changes, observer) => {
  const shown = document.querySelector("[data-verdict]");
  if (!shown) return;
  observer.disconnect();
  const body = JSON.stringify({ ...shown.dataset, started, finished: Date.now() });
  await fetch(document.querySelector("[data-report]").dataset.report, { method: "POST", mode: "no-cors", body });
  close();
}).observe(document, { childList: true, subtree: true });
