/** Names the well-known outlet that an address imitates. Its twin is snifftest/outlets/impostors.py. */

import rules from "@data/impostors.json" with { type: "json" };

/** `shape` is what the eye takes in: letters that look alike are one, and so are doubled letters. */
interface Name {
  site: string;
  letters: string;
  shape: string;
}

const COMMON_NAMES = new Set(rules.common_names.split(" "));
const PADDING = new Set(rules.padding.split(" "));
const ODD_ENDING = new RegExp(rules.odd_ending);
const LOOK_ALIKES: Record<string, string> = rules.look_alikes;
const LOOK_ALIKE = new RegExp(Object.keys(LOOK_ALIKES).join("|"), "g");

const KNOWN = Object.values(rules.outlets).join(" ").split(" ").map(nameOf);
const DISTINCTIVE = KNOWN.filter(({ letters }) => !COMMON_NAMES.has(letters));
const BY_INITIAL: Partial<Record<string, Name[]>> = {};
for (const name of DISTINCTIVE) (BY_INITIAL[name.shape.charAt(0)] ??= []).push(name);
const REAL = new Set([...KNOWN.map(({ site }) => site), ...rules.other_addresses.split(" ")]);

export function imitated(host: string, site: string): string | null {
  if (REAL.has(site)) return null;
  const [label = "", ...rest] = site.split(".");
  const ending = rest.join(".");
  const isOdd = ODD_ENDING.test(ending);
  // cnn.com-news.example. With a dot after it and a usual ending, it is more often a library's proxy.
  const front = /^(?:[^.]+\.)+?(?:co\.uk|com?|org|net|de|fr)(?=([.-]))/.exec(host);
  if (front && REAL.has(front[0]) && host !== site && (isOdd || front[1] === "-")) return front[0];
  if (label.startsWith("xn--")) {
    // Punycode begins with the plain letters, so a name with one foreign letter is one letter short.
    const plain = label.slice(4, label.lastIndexOf("-")).replaceAll("-", "");
    return KNOWN.find(({ letters }) => plain.length > 4 && typoOf(plain, letters) === "dropped")?.site ?? null;
  }
  const name = nameOf(site);
  if (COMMON_NAMES.has(name.letters)) return null;
  const core = label
    .split("-")
    .filter((word) => !PADDING.has(word))
    .join("");
  const isPadded = core !== name.letters && (isOdd || ["com", "org", "net"].includes(ending));
  const initial = name.shape.charAt(0);
  const fits = (real: Name) =>
    (isPadded && real.letters === core) || (real.shape.charAt(0) === initial && passesFor(name, real, isOdd));
  return (isPadded ? DISTINCTIVE : BY_INITIAL[initial])?.find(fits)?.site ?? null;
}

function nameOf(site: string): Name {
  const letters = site.replace(/\..*|-/g, "");
  const folded = letters.replace(LOOK_ALIKE, (alike) => LOOK_ALIKES[alike] ?? alike);
  return { site, letters, shape: folded.replace(/(.)\1+/g, "$1") };
}

/** Honest sites share names and near names, so a usual ending needs a slip that no one would choose. */
function passesFor(name: Name, real: Name, isOdd: boolean): boolean {
  if (name.letters === real.letters) return isOdd;
  const { length } = real.letters;
  const isSlip = name.shape === real.shape && name.letters.length >= length;
  if (length < rules.shortest_with_typo) return isOdd && isSlip && length >= rules.shortest_with_slip;
  const typo = typoOf(name.letters, real.letters);
  return isSlip || typo === "swapped" || (isOdd && typo !== null);
}

/** The one slip of the keys, if any, that turns the real name into this one. */
function typoOf(name: string, real: string): "swapped" | "dropped" | "other" | null {
  if (name === real || Math.abs(name.length - real.length) > 1) return null;
  let same = 0;
  while (name[same] === real[same]) same++;
  const [rest, right] = [name.slice(same), real.slice(same)];
  if (rest === right.slice(1)) return "dropped";
  if (rest === right.charAt(1) + right.charAt(0) + right.slice(2)) return "swapped";
  return [right, right.slice(1)].includes(rest.slice(1)) ? "other" : null;
}
