/** Automatic checking runs on exactly the sites that the user has granted, so permissions are its only record. */

export const ALL_SITES = ["http://*/*", "https://*/*"];

export function isWebAddress(url: string): boolean {
  return /^https?:\/\//.test(url);
}

export function sitePattern(url: string): string {
  const { protocol, hostname } = new URL(url);
  return `${protocol}//${hostname}/*`;
}

export async function grantedSites(): Promise<string[]> {
  return (await chrome.permissions.getAll()).origins ?? [];
}

/** Resolves to whether checking is now on: the user may decline the browser's prompt. */
export async function setAutomatic(origins: string[], on: boolean): Promise<boolean> {
  return on ? chrome.permissions.request({ origins }) : !(await chrome.permissions.remove({ origins }));
}
