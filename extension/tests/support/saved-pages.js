/** Real saved pages, from the shared folder beside the repository. */

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

import { test } from "@playwright/test";

import { ROOT } from "./build.js";

export const SHARED = process.env.SNIFFTEST_SHARED ?? join(ROOT, "../shared");

export function skipWithoutShared() {
  test.skip(!existsSync(SHARED), `needs ${SHARED}`);
}

export function savedPages(set) {
  const folder = join(SHARED, "pages", set);
  return Object.entries(JSON.parse(readFileSync(join(folder, "truth.json"), "utf8"))).map(([name, truth]) => ({
    name,
    truth,
    html: gunzipSync(readFileSync(join(folder, `${name}.html.gz`))),
  }));
}

/** A handler that serves a saved page, with its inline styles. Its scripts stay off: some blank the page when offline. */
export function sealed(html) {
  const policy = "default-src 'none'; style-src 'unsafe-inline'";
  return (request, response) =>
    response
      .writeHead(200, { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy })
      .end(html);
}
