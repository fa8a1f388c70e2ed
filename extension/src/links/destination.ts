/** Where a link leads, worked out from the link alone. */

import redirectors from "./redirectors.json" with { type: "json" };

const DEEPEST_WRAPPING = 3;

/** Each redirector's pattern captures its destination, in one of these encodings. */
const UNWRAPPERS = [
  unwrapper(redirectors.percent, decodeURIComponent),
  unwrapper(redirectors.base64, (text) => atob(text.replaceAll("-", "+").replaceAll("_", "/"))),
  unwrapper(redirectors.plain, String),
];

/** A shortener hides the destination, but the site that owns it may spell that out as the link's whole text. */
const SHORTENED = new RegExp(`^https?://(?:${redirectors.named_in_text.join("|").replaceAll(".", "\\.")})/`);
const SPELLED_OUT = /^\s*(?:From )?(?:https?:\/\/)?((?:[a-z\d-]+\.)+[a-z]{2,}(?:\/[^\s…]*)?)…?\s*$/i;

export function destinationOf(link: Pick<HTMLAnchorElement, "href" | "text">): string {
  let address = link.href;
  for (let depth = 0; depth < DEEPEST_WRAPPING; depth++) {
    const inner = UNWRAPPERS.reduce<string | undefined>((found, unwrap) => found ?? unwrap(address), undefined);
    if (!inner) break;
    address = inner;
  }
  const spelled = SHORTENED.test(address) && SPELLED_OUT.exec(link.text)?.[1];
  return spelled ? `https://${spelled}` : address;
}

function unwrapper(patterns: string[], decode: (text: string) => string) {
  const any = new RegExp(`^https?://(?:${patterns.join("|")})`);
  return (address: string): string | undefined => {
    const encoded = any.exec(address)?.slice(1).find(Boolean);
    try {
      return encoded && decode(encoded);
    } catch {
      return undefined; // The link is cut short, and the redirector will refuse it too.
    }
  };
}
