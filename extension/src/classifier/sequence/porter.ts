/**
 * Porter's stemmer with his later amendments, as NLTK's MARTIN_EXTENSIONS mode has it.
 * The stemmers on npm treat "y" and words that are all suffix differently, which would change features.
 */

type Suffixes = Record<string, string>;

// In each table the first suffix that matches decides, even if the stem is then too short.
const PLURALS: Suffixes = { sses: "ss", ies: "i", ss: "ss", s: "" };
// prettier-ignore
const DOUBLE_SUFFIXES: Suffixes = {
  ational: "ate", tional: "tion", enci: "ence", anci: "ance", izer: "ize", bli: "ble", alli: "al",
  entli: "ent", eli: "e", ousli: "ous", ization: "ize", ation: "ate", ator: "ate", alism: "al",
  iveness: "ive", fulness: "ful", ousness: "ous", aliti: "al", iviti: "ive", biliti: "ble", logi: "log",
};
const ADJECTIVES: Suffixes = { icate: "ic", ative: "", alize: "al", iciti: "ic", ical: "ic", ful: "", ness: "" };
const LAST_SUFFIX = /(al|ance|ence|er|ic|able|ible|ant|ement|ment|ent|(?<=[st])ion|ou|ism|ate|iti|ous|ive|ize)$/;

export function stem(word: string): string {
  if (word.length <= 2) return word;
  word = withoutTense(swap(word, PLURALS, () => true));
  word = swap(word, { y: "i" }, hasVowel);
  word = swap(word, DOUBLE_SUFFIXES, (rest) => measure(rest) > 0);
  word = swap(word, ADJECTIVES, (rest) => measure(rest) > 0);
  const root = word.replace(LAST_SUFFIX, "");
  if (measure(root) > 1) word = root;
  word = swap(word, { e: "" }, (rest) => measure(rest) > 0 && !isShort(rest));
  return word.endsWith("ll") && measure(word) > 1 ? word.slice(0, -1) : word;
}

function withoutTense(word: string): string {
  if (word.endsWith("eed")) return swap(word, { eed: "ee" }, (rest) => measure(rest) > 0);
  const root = swap(word, { ed: "", ing: "" }, hasVowel);
  if (root === word) return word;
  if (/(at|bl|iz)$/.test(root)) return `${root}e`;
  if (/([^lsz])\1$/.test(root) && shape(root).endsWith("c")) return root.slice(0, -1);
  return isShort(root) ? `${root}e` : root;
}

function swap(word: string, suffixes: Suffixes, allowed: (rest: string) => boolean): string {
  for (const [suffix, replacement] of Object.entries(suffixes)) {
    if (!word.endsWith(suffix)) continue;
    const rest = word.slice(0, -suffix.length);
    return allowed(rest) ? rest + replacement : word;
  }
  return word;
}

/** "c" for each consonant and "v" for each vowel. A "y" after a consonant is a vowel. */
function shape(word: string): string {
  let kinds = "";
  for (const letter of word) {
    kinds += "aeiou".includes(letter) || (letter === "y" && kinds.endsWith("c")) ? "v" : "c";
  }
  return kinds;
}

function measure(word: string): number {
  return shape(word).split("vc").length - 1;
}

function hasVowel(word: string): boolean {
  return shape(word).includes("v");
}

/** Like "hop", whose "hope" needs its "e". */
function isShort(word: string): boolean {
  return measure(word) === 1 && shape(word).endsWith("cvc") && !/[wxy]$/.test(word);
}
