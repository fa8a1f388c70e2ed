import { expect, test } from "@playwright/test";

import { pastedLink } from "@view/pasted-link.js";

const LINK = "https://courier.example/bridge";

test("a link is found however it was wrapped", () => {
  const expected = {
    [` ${LINK}\n`]: LINK,
    "courier.example/bridge": LINK,
    [`Council approves repairs ${LINK}`]: LINK,
    [`Council approves repairs\n${LINK}`]: LINK,
    [`${LINK} via a friend`]: LINK,
    [`${LINK} via courier.example`]: LINK,
    [`<${LINK}>`]: LINK,
    [`Seen this (${LINK})?`]: LINK,
    [`[Repairs](${LINK})`]: LINK,
    "Look: www.courier.example/a.": "https://www.courier.example/a",
    [`${LINK}_(harbour)`]: `${LINK}_(harbour)`,
    [`${LINK} repairs.html`]: `${LINK}%20repairs.html`,
    [`${LINK} repairs/2026`]: `${LINK}%20repairs/2026`,
    [`<${LINK} repairs>`]: `${LINK}%20repairs`,
  };
  for (const [pasted, link] of Object.entries(expected)) expect(pastedLink(pasted), pasted).toBe(link);
});

test("text is text, even with a link in it", () => {
  for (const pasted of ["", "Hello.", "Just a few words.", `${"word ".repeat(60)}${LINK}`]) {
    expect(pastedLink(pasted), pasted).toBeNull();
  }
});
