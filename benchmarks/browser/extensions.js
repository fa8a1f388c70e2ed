/** Builds the three extensions that are clicked: ours, the peer, and one whose popup does nothing. */

import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

import { build, ROOT } from "../../extension/tests/support/build.js";

const require = createRequire(join(ROOT, "extension/package.json"));
const HERE = import.meta.dirname;

export function buildExtensions(work, pooledModel, reportUrl) {
  const folders = { ours: join(work, "chrome"), peer: join(work, "peer"), empty: join(work, "empty") };
  build({ OUT: work });
  // A background script keeps its process alive between clicks, as ours does.
  writePlain(folders.empty, '<p data-verdict="none">Nothing to do</p>', { background: { service_worker: "idle.js" } });
  writeFileSync(join(folders.empty, "idle.js"), "chrome.runtime.onMessage.addListener(() => {});");
  writePlain(folders.peer, '<script src="popup.js"></script>');
  cpSync(pooledModel, join(folders.peer, "model"), { recursive: true });
  cpSync(require.resolve("@mozilla/readability/Readability.js"), join(folders.peer, "Readability.js"));
  require("esbuild").buildSync({
    entryPoints: [join(HERE, "peer/popup.js")],
    outdir: folders.peer,
    bundle: true,
    minify: true,
  });

  const probe = `<script src="probe.js" data-report="${reportUrl}"></script>`;
  for (const folder of Object.values(folders)) {
    cpSync(join(HERE, "probe.js"), join(folder, "probe.js"));
    const popup = join(folder, "popup.html");
    writeFileSync(popup, readFileSync(popup, "utf8").replace("</title>", `</title>${probe}`));
  }
  return folders;
}

function writePlain(folder, body, more = {}) {
  const manifest = {
    manifest_version: 3,
    name: "Peer",
    version: "1",
    permissions: ["activeTab", "scripting"],
    action: { default_popup: "popup.html" },
    ...more,
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "manifest.json"), JSON.stringify(manifest));
  writeFileSync(
    join(folder, "popup.html"),
    `<!doctype html><meta charset="utf-8"><title>Peer</title><body style="width: 400px">${body}`,
  );
}
