/** Finds out whether the story goes on on another page. */

import type { Metadata } from "./metadata";
import { PATTERNS } from "./rules";
import type { Story } from "./story";

/** Blogs call their next story "next" too, so the address or the link must speak of a page. */
export function hasNextPage({ page, body }: Story, metadata: Metadata): boolean {
  const [first, last] = [body[0], body.at(-1)];
  if (!first || !last) return false;
  const own = location.href.replace(/#.*/, "");
  const [stem, number] = splitNumber(own);
  const links = page
    .filter(({ index }) => index >= first.index && index <= last.index + 12)
    .flatMap((block) => block.links.map((link) => ({ ...link, line: block.text })));
  return [...links, { text: "next", href: metadata.nextPage, line: "" }].some(({ text, href, line }) => {
    const [isNumber, saysPage] = [text === String(number + 1), PATTERNS.next_page_link.test(text.toLowerCase())];
    if (!(isNumber || saysPage || PATTERNS.next_link.test(text.toLowerCase())) || href.includes("comment"))
      return false;
    const address = URL.parse(href.replace(/#.*/, ""), own);
    if (address?.host !== location.host || address.href === own) return false;
    const [otherStem, otherNumber] = splitNumber(address.href);
    return saysPage || (isNumber && /^page/i.test(line)) || (otherStem === stem && otherNumber === number + 1);
  });
}

function splitNumber(address: string): [string, number] {
  const number = PATTERNS.page_number.exec(address)?.[1] ?? 1;
  return [address.replace(PATTERNS.page_number, "").replace(/\/$/, ""), Number(number)];
}
