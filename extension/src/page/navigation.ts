/** Notices when a single-page site moves to another page without loading a new document. */

export function onNewPage(listener: () => void): void {
  let address = pageAddress();
  window.navigation.addEventListener("currententrychange", () => {
    if (pageAddress() === address) return;
    address = pageAddress();
    listener();
  });
}

/** A fragment names another page only when it is a route, as in "#/story" or "#!story". */
function pageAddress(): string {
  return location.href.replace(/#(?![/!]).*/, "");
}
