/** Where a link leads, worked out from the link alone. */

import { isWebAddress } from "../sites";
import redirectors from "./redirectors.json" with { type: "json" };

const DEEPEST_WRAPPING = 3;

/** Each redirector's pattern captures its destination, in one of these encodings. */
const ENCODINGS: [RegExp, (text: string) => string][] = [
  [anyOf(redirectors.percent), decodeURIComponent],
  [anyOf(redirectors.base64), (text) => atob(text.replaceAll("-", "+").replaceAll("_", "/"))],
  [anyOf(redirectors.plain), String],
];

/** A shortener hides the destination, but the site that owns it may spell that out as the link's whole text. */
const SHORTENED = anyOf(redirectors.named_in_text);
const SPELLED_OUT = /^\s*(?:From )?(?:https?:\/\/)?((?:[a-z\d-]+\.)+[a-z]{2,}(?:\/[^\s…]*)?)…?\s*$/i;

export function destinationOf(link: HTMLAnchorElement): string {
  // Resolving an address that is already whole is slow, over thousands of links.
  const written = link.getAttribute("href") ?? "";
  let address = isWebAddress(written) ? written : link.href;
  for (let depth = 0; depth < DEEPEST_WRAPPING; depth++) {
    const inner = unwrap(address);
    if (!inner) break;
    address = inner;
  }
  const spelled = SHORTENED.test(address) && SPELLED_OUT.exec(link.text)?.[1];
  return spelled ? `https://${spelled}` : address;
}

function unwrap(address: string): string | undefined {
  for (const [pattern, decode] of ENCODINGS) {
    const encoded = pattern.exec(address)?.findLast(Boolean);
    try {
      if (encoded) return decode(encoded);
    } catch {
      // The link is cut short, and the redirector will refuse it too.
    }
  }
}

function anyOf(patterns: string[]): RegExp {
  return new RegExp(`^https?://(?:${patterns.join("|")})`);
}
