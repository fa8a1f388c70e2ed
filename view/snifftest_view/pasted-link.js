/** Tells a pasted link from pasted text. */

/** Fewer words than this are too short to judge, so they can only be a link's headline or comment. */
const FEWEST_WORDS_OF_TEXT = 50;

/**
 * The link that was pasted, however a message or an app has wrapped it. Null when it is text.
 * @param {string} pasted
 */
export function pastedLink(pasted) {
  const value = pasted.trim();
  if (value.split(/\s+/, FEWEST_WORDS_OF_TEXT).length === FEWEST_WORDS_OF_TEXT) return null;
  const [, enclosed] = /[<"“]([a-z]+:\/\/[^<>"”\n]+)[>"”]/i.exec(value) ?? [];
  if (enclosed) return enclosed.trim().replaceAll(" ", "%20");
  // A line that starts as an address and ends as a path is one address, spaces and all.
  const [spaced] = /^[a-z]+:\/\/[^/\s]+\/(?:(?!:\/\/).)*(?:\.(?:s?html?|php|aspx?|pdf)|\/\S*)$/im.exec(value) ?? [];
  if (spaced) return spaced.replaceAll(" ", "%20");
  const [within] = /\b(?:[a-z]+:\/\/|www\.)\S+/i.exec(value) ?? /^[\w-]+(?:\.[\w-]+)+(?:[/?:]\S*)?$/.exec(value) ?? [];
  if (!within) return null;
  // A sentence's punctuation is no part of its link, though a bracket that the link itself opened is.
  const link = within.replace(within.includes("(") ? /[.,;!?]+$/ : /[.,;!?)]+$/, "");
  return /^[a-z]+:\/\//i.test(link) ? link : `https://${link}`;
}
