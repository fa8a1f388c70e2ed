/** Calls a Sniff Test server, and puts every way that can fail into plain words. */

/** @import { Result } from "./result.js" */
/** @import { Notice } from "./render.js" */

/** @typedef {Result & {article?: {title: string, text: string}}} Answer */
/** @typedef {Notice & Partial<Pick<Result, "advice" | "ground" | "outlet">>} Problem A page that fails may still have an outlet. */

/** A little longer than the server allows itself to fetch and clean a page. */
const PATIENCE_SECONDS = 40;

/**
 * @param {{address: string, token: string}} server
 * @param {{url: string} | {title: string, text: string}} request
 * @returns {Promise<Answer | Problem>}
 */
export async function askServer({ address, token }, request) {
  /** @type {Response} */
  let response;
  /** @type {Partial<Answer> & {error?: {code: string, message: string}} | null} */
  let body;
  try {
    response = await fetch(new URL("v1/classify", address), {
      method: "POST",
      headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
      body: JSON.stringify(request),
      // The server's own page may need a proxy's cookie. The extension must send none.
      credentials: address.startsWith(location.origin) ? "same-origin" : "omit",
      redirect: "error",
      signal: AbortSignal.timeout(PATIENCE_SECONDS * 1000),
    });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    body = isJson ? /** @type {typeof body} */ (await response.json()) : null;
  } catch (error) {
    return error instanceof DOMException && error.name === "TimeoutError"
      ? problem(
          "server_slow",
          "The server is too slow",
          `It gave no answer in ${PATIENCE_SECONDS} seconds. Try again later.`,
        )
      : problem("server_down", "Cannot reach the server", `Check that ${address} is a running Sniff Test server.`);
  }
  if (response.ok && body?.advice && Array.isArray(body.signs)) return /** @type {Answer} */ (body);
  if (response.status === 401) {
    const title = token ? "The server refused the token" : "The server needs its token";
    return problem("server_token", title, "Enter the token that the server was started with.");
  }
  if (body?.error?.message) {
    const { error, advice, ground, outlet } = body;
    return { ...problem(error.code, "The server could not check this", error.message), advice, ground, outlet };
  }
  const message = `What answers at ${address} (status ${response.status}) is not a working Sniff Test server, or is an old one.`;
  return problem("server_unknown", "The answer made no sense", message);
}

/**
 * @param {string} reason
 * @param {string} title
 * @param {string} message
 * @returns {Notice}
 */
function problem(reason, title, message) {
  return { reason, icon: "server", title, message };
}
