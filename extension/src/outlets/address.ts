/** From an address to the place where its story was published. Its twin is snifftest/outlets/address.py. */

import { getDomain } from "tldts";

import rules from "@data/outlets.json" with { type: "json" };

/** One spelling for a list's entry and a page's address: lower case, no "www.", no final slash. */
export interface Place {
  host: string;
  path: string;
}

const WRAPPER = new RegExp(rules.wrappers.join("|"));
const DEEPEST_WRAPPING = 4;
/** Tables and archives often leave it out. */
const NO_SCHEME = /^(?:\/\/)?[^/:.]+\./;
const BLOG_HOSTS = new Set(rules.blog_hosts);
const PLATFORMS = new Set(rules.platforms);

/** Sees through web archives and AMP caches. Null for what is not a web address. */
export function placeOf(address: string): Place | null {
  let url = parse(address);
  for (let depth = 0; url && depth < DEEPEST_WRAPPING; depth++) {
    const inner = WRAPPER.exec(url.hostname + url.pathname)?.findLast(Boolean);
    const wrapped = inner && parse(inner);
    if (!wrapped) break;
    url = wrapped;
  }
  return url && spelled(url);
}

/** A list's entry. One with a query or a fragment names one page, and must not stand for its whole site. */
export function parseSite(cell: string): Place | null {
  if (!cell.includes(".")) return null; // The quick answer for most cells of a table.
  const url = parse(cell.replaceAll("[.]", ".").replace(/^((?:https?:\/\/)?)\*\./i, "$1"));
  return url && /^[\w-]+(?:\.[\w-]+)+\.?$/.test(url.hostname) && !url.search && !url.hash ? spelled(url) : null;
}

/** The name that one publisher holds: by the public suffix list, and one label more on a host of blogs. */
export function siteOf(host: string): string {
  const site = getDomain(host, { allowPrivateDomains: true, extractHostname: false }) ?? host;
  return BLOG_HOSTS.has(site)
    ? host
        .split(".")
        .slice(-site.split(".").length - 1)
        .join(".")
    : site;
}

/** A host, and each name above it. */
export function namesOf(host: string): string[] {
  const names = [host];
  for (let dot = host.indexOf("."); dot >= 0; dot = host.indexOf(".", dot + 1)) names.push(host.slice(dot + 1));
  return names;
}

/** Whether anyone can publish there, so that its name says nothing of a story. */
export function isPlatform(host: string): boolean {
  return BLOG_HOSTS.has(host) || namesOf(host).some((name) => PLATFORMS.has(name));
}

function parse(address: string): URL | null {
  const text = address.trim();
  const url = URL.parse(NO_SCHEME.test(text) ? `https://${text}` : text);
  return url && /^https?:$/.test(url.protocol) && url.hostname.length <= 254 ? url : null;
}

function spelled(url: URL): Place {
  return {
    host: url.hostname.replace(/^www\.|\.$/g, ""),
    path: url.pathname.toLowerCase().replace(/(?<!\/)\/+$/, ""),
  };
}
