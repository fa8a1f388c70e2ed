/** The user's own server, which is sent nothing in the clear and nothing without the browser's consent. */

import { type Answer, askServer } from "@view/api.js";
import type { Notice } from "@view/render.js";
import type { Server } from "./settings";
import { isFirefox, isWebAddress } from "./sites";

/** Firefox asks for this itself. Chrome has no such permission, and takes an empty set as granted. */
export function consent(): chrome.permissions.Permissions {
  return (isFirefox() ? { data_collection: ["browsingActivity"] } : {}) as chrome.permissions.Permissions;
}

export async function askOwnServer(server: Server, request: Parameters<typeof askServer>[1]): Promise<Answer | Notice> {
  return (await whyUnusable(server)) ?? askServer(server, request);
}

/** A saved server may fail these too: 0.2.0 asked for neither, and consent can be taken back in the browser. */
export async function whyUnusable({ address }: Server): Promise<Notice | undefined> {
  if (!isPrivateEnough(address)) {
    const message = `${new URL(address).host} is not on this device, so others on the network could read what is sent to it. Nothing is sent until its address in the settings starts with https://.`;
    return { reason: "server_http", icon: "server", title: "The server needs https", message };
  }
  if (await chrome.permissions.contains(consent())) return;
  const message = "Nothing is sent until you choose Save and test in the settings, and allow it when Firefox asks.";
  return { reason: "server_consent", icon: "server", title: "Firefox needs your consent", message };
}

export function isPrivateEnough(address: string): boolean {
  const { protocol, hostname } = new URL(address);
  return protocol === "https:" || /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
}

/** The address as it is saved, or null. Without a scheme it takes http on this device, and https elsewhere. */
export function parseAddress(typed: string): string | null {
  const url = URL.parse(typed.includes("://") ? typed : `http://${typed}`);
  if (!url || !isWebAddress(url.href) || url.username || url.hostname.includes("%")) return null;
  if (!typed.includes("://") && !isPrivateEnough(url.href)) return parseAddress(`https://${typed}`);
  return `${url.origin}${url.pathname.replace(/\/(?:v1\/classify\/?)?$/, "")}/`;
}
