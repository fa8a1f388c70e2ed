/**
 * Which features run on which sites, as match patterns. The browser's permissions cannot be that record, since the
 * features share them. The background script acts on each change.
 */

export const FEATURES = ["automatic", "links"] as const;
export type Feature = (typeof FEATURES)[number];
export type SiteAccess = Record<Feature, string[]>;

export interface Stored {
  siteAccess?: SiteAccess;
  /** What the user last ticked. It joins `siteAccess` once the browser grants it. */
  siteRequest?: { feature: Feature; origins: string[] };
}

export const ALL_SITES = patternsFor("*");
export const NOWHERE: SiteAccess = { automatic: [], links: [] };

export function isFirefox(): boolean {
  return "getBrowserInfo" in chrome.runtime;
}

export function isWebAddress(url: string): boolean {
  return /^https?:\/\//.test(url);
}

/** `hosts` is a host name, "*.example.com" or "*". */
export function patternsFor(hosts: string): string[] {
  return [`http://${hosts}/*`, `https://${hosts}/*`];
}

/** "example.com" for "https://*.example.com/*". */
export function nameOf(pattern: string): string {
  return parts(pattern).host.replace(/^\*\./, "");
}

/** Whether a pattern holds an address, or all of another pattern. */
export function covers(pattern: string, address: string): boolean {
  const [outer, inner] = [parts(pattern), parts(address)];
  if (outer.scheme !== "*" && outer.scheme !== inner.scheme) return false;
  return outer.host.startsWith("*") ? `.${inner.host}`.endsWith(outer.host.slice(1)) : outer.host === inner.host;
}

function parts(address: string): { scheme?: string; host: string } {
  const [, scheme, host = ""] = /^([^:]+):\/\/(?:[^/@]*@)?(\[.*?\]|[^/:]*)/.exec(address) ?? [];
  return { scheme, host };
}

export async function loadSiteAccess(): Promise<SiteAccess> {
  return (await chrome.storage.local.get<Stored>("siteAccess")).siteAccess ?? NOWHERE;
}

export async function isOn(feature: Feature, url: string): Promise<boolean> {
  return (await loadSiteAccess())[feature].some((pattern) => covers(pattern, url));
}

/**
 * Resolves to whether the user accepted the browser's prompt, and must be called straight from their click.
 * A popup may be closed before then, so the request is stored first, and `onStored` is called when it is.
 */
export async function turnOn(feature: Feature, origins: string[], onStored?: () => unknown): Promise<boolean> {
  void chrome.storage.local.set<Stored>({ siteRequest: { feature, origins } }).then(onStored);
  const isGranted = await chrome.permissions.request({ origins });
  if (!isGranted) await chrome.storage.local.remove("siteRequest");
  return isGranted;
}

/** Turns a feature off wherever `origins` reach, and gives back the permissions that nothing needs any more. */
export async function turnOff(feature: Feature, origins: string[]): Promise<void> {
  await navigator.locks.request("sites", async () => {
    await chrome.storage.local.remove("siteRequest");
    const before = await loadSiteAccess();
    const kept = before[feature].filter((pattern) => !origins.some((origin) => covers(origin, pattern)));
    const siteAccess = { ...before, [feature]: kept };
    await chrome.storage.local.set<Stored>({ siteAccess });
    const needed = Object.values(siteAccess).flat();
    const { origins: granted = [] } = await chrome.permissions.getAll();
    // Overlap counts both ways: Chrome takes the narrower permissions away with a wider one.
    const spare = granted.filter((origin) => !needed.some((need) => covers(origin, need) || covers(need, origin)));
    await chrome.permissions.remove({ origins: spare });
  });
}
