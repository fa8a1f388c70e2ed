/** A loopback site. It is also the browser's proxy, so made-up host names work and nothing gets outside. */

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";

const TYPES = {
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
  ".json": "application/json",
  ".pdf": "application/pdf",
};

export class Site {
  /** Every request that arrived, whichever host it was meant for. */
  requests = [];
  /** Added to every answer that has no handler of its own. */
  headers = {};
  #pages = new Map();
  #server = createServer((request, response) => this.#answer(request, response));

  static async start() {
    const site = new Site();
    site.#server.on("connect", (request, socket) => socket.destroy());
    await once(site.#server.listen(0, "127.0.0.1"), "listening");
    site.origin = `http://127.0.0.1:${site.#server.address().port}`;
    return site;
  }

  /** Serves `content`, or calls it as a handler, at a path or a whole http: address. Returns the address. */
  serve(content, address = `/page-${this.#pages.size}`) {
    const { href } = new URL(address, this.origin);
    this.#pages.set(href, content);
    return href;
  }

  serveFolder(folder, address) {
    for (const path of readdirSync(folder, { recursive: true })) {
      this.serve(
        (request, response) => this.#send(response, path, readFileSync(join(folder, path))),
        `${address}/${path}`,
      );
    }
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  async #answer(request, response) {
    const url = new URL(request.url, this.origin);
    const body = await text(request).catch(() => "");
    this.requests.push({ url: url.href, method: request.method, headers: request.headers, body });
    const content = this.#pages.get(url.origin + url.pathname);
    if (typeof content === "function") return content(request, response);
    this.#send(response, url.pathname, content);
  }

  #send(response, path, content) {
    const type = TYPES[extname(path)] ?? "text/html; charset=utf-8";
    response.writeHead(content === undefined ? 404 : 200, { "Content-Type": type, ...this.headers }).end(content);
  }
}
