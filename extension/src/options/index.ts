/** The settings page. */

import { byId } from "@shared/dom.js";
import { setUpAutomatic } from "./automatic";
import { setUpRatings } from "./ratings";
import { setUpServer } from "./server";

async function showShortcut(): Promise<void> {
  const [command] = await chrome.commands.getAll();
  const now = command?.shortcut ? `${command.shortcut} checks the page.` : "No shortcut is set.";
  byId("shortcut", HTMLParagraphElement).textContent = `${now} Change it among the browser’s extension shortcuts.`;
}

void Promise.all([setUpAutomatic(), setUpServer(), setUpRatings(), showShortcut()]);
