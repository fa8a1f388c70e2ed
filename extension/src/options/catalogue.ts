/** The section on the public lists. */

import { byId, element } from "@view/dom.js";
import { outsideLink } from "@view/render.js";
import { send } from "../messages";
import { CATALOGUE, type PublicList } from "../outlets/catalogue";
import { loadSetting, onSettingChanged } from "../settings";
import { counted, failureNote, reportDownloads } from "./parts";

const getAll = byId("get-lists", HTMLButtonElement);
const update = byId("update-lists", HTMLButtonElement);
const status = byId("catalogue-status", HTMLParagraphElement);
/** Made once, so that a box keeps the focus while its list changes. */
const rows = CATALOGUE.map(row);

export function setUpCatalogue(): Promise<void> {
  byId("catalogue", HTMLUListElement).append(...rows.map(({ item }) => item));
  getAll.addEventListener("click", () => void reportDownloads(status, send("subscribe")));
  update.addEventListener("click", () => void reportDownloads(status, send("updateLists", "all")));
  onSettingChanged(["subscribed", "publicLists", "listFailures", "ratingLists"], showLists);
  return showLists();
}

function row({ id, name, about, home, credit, licence }: PublicList) {
  const box = element("input", { type: "checkbox" });
  box.addEventListener("change", () => {
    const ticked = rows.filter(({ box }) => box.checked).map(({ id }) => id);
    void reportDownloads(status, send("subscribe", ticked));
  });
  const [state, note] = [element("span", { class: "hint" }), element("div")];
  const item = element(
    "li",
    { "data-list": id },
    element("label", { class: "tick" }, box, element("b", {}, name), state),
    element("p", { class: "hint" }, `${about} `, outsideLink(home, {}, credit), ` (${licence}).`),
    note,
  );
  return { id, item, box, state, note };
}

async function showLists(): Promise<void> {
  const [subscribed = [], stored = [], failures = {}, own = []] = await Promise.all([
    loadSetting("subscribed"),
    loadSetting("publicLists"),
    loadSetting("listFailures"),
    loadSetting("ratingLists"),
  ]);
  for (const { id, box, state, note } of rows) {
    const copy = stored.find((list) => list.id === id);
    box.checked = subscribed.includes(id);
    state.textContent = copy ? `${counted(copy.count, "site")} · ${copy.date}` : "";
    note.replaceChildren((box.checked && failureNote(failures[id], copy?.date)) || "");
  }
  getAll.hidden = subscribed.length > 0;
  update.hidden = !subscribed.length && !own.some(({ address }) => address);
}
