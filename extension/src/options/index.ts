/** The settings page. */

import { byId } from "@view/dom.js";
import { ModelFolder } from "../classifier/model-folder";
import { setUpCatalogue } from "./catalogue";
import { setUpCorrections } from "./corrections";
import { setUpRatings } from "./ratings";
import { setUpServer } from "./server";
import { setUpSites } from "./sites";

async function showShortcut(): Promise<void> {
  const [command] = await chrome.commands.getAll();
  const now = command?.shortcut ? `${command.shortcut} checks the page.` : "No shortcut is set.";
  byId("shortcut", HTMLParagraphElement).textContent = `${now} Change it among the browser’s extension shortcuts.`;
}

async function showVersions(): Promise<void> {
  const model = await new ModelFolder("model").settings();
  const { name, version } = chrome.runtime.getManifest();
  byId("versions", HTMLElement).textContent = `${name} ${version}, with model ${model.version}`;
}

void Promise.all([
  setUpSites(),
  setUpServer(),
  setUpCatalogue(),
  setUpRatings(),
  setUpCorrections(),
  showShortcut(),
  showVersions(),
]);
