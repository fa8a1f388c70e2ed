/** The page that opens on install. */

import { byId } from "@view/dom.js";
import { send } from "../messages";
import { reportDownloads } from "../options/parts";

byId("get-lists", HTMLButtonElement).addEventListener("click", () => {
  void reportDownloads(byId("status", HTMLParagraphElement), send("subscribe"));
});
