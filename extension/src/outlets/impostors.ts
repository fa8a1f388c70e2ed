/** Names the well-known outlet that an address imitates. Its twin is snifftest/outlets/impostors.py. */

import rules from "@data/impostors.json" with { type: "json" };

const KNOWN = Object.values(rules.outlets).join(" ").split(" ");
const REAL = new Set([...KNOWN, ...rules.other_addresses.split(" ")]);
const COMMON_NAMES = new Set(rules.common_names.split(" "));
const PADDING = new Set(rules.padding.split(" "));
const ODD_ENDING = new RegExp(rules.odd_ending);
const LOOK_ALIKES: Record<string, string> = rules.look_alikes;
const LOOK_ALIKE = new RegExp(Object.keys(LOOK_ALIKES).join("|"), "g");

let byKey: Map<string, string[]> | undefined;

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
    const plain = nameOf(label.slice(4, label.lastIndexOf("-")));
    return near(plain).find((real) => plain.length > 4 && shortened(nameOf(real)).includes(plain)) ?? null;
  }
  const words = label.split("-");
  const [name, core] = [words.join(""), words.filter((word) => !PADDING.has(word)).join("")];
  if (COMMON_NAMES.has(name)) return null;
  const isPadded = core !== name && !COMMON_NAMES.has(core) && (isOdd || ["com", "org", "net"].includes(ending));
  const padded = isPadded ? near(core).find((real) => nameOf(real) === core) : undefined;
  return padded ?? near(name).find((real) => passesFor(name, nameOf(real), isOdd)) ?? null;
}

/** Honest sites share names and near names, so a usual ending needs a slip that no one would choose. */
function passesFor(name: string, real: string, isOdd: boolean): boolean {
  if (COMMON_NAMES.has(real)) return false;
  if (name === real) return isOdd;
  const isSlip = name.length >= real.length && shape(name) === shape(real);
  if (real.length < rules.shortest_with_typo) return isOdd && isSlip && real.length >= rules.shortest_with_slip;
  const typo = typoOf(name, real);
  return isSlip || typo === "swap" || (isOdd && typo !== null);
}

/** After the first letter, which the eye does not pass over. */
function typoOf(name: string, real: string): "swap" | "letter" | null {
  let same = 0;
  while (same < name.length && name[same] === real[same]) same++;
  const [rest, right] = [name.slice(same), real.slice(same)];
  if (!same) return null;
  if (rest === right.charAt(1) + right.charAt(0) + right.slice(2)) return "swap";
  return [right, right.slice(1)].includes(rest.slice(1)) || rest === right.slice(1) ? "letter" : null;
}

function nameOf(site: string): string {
  return site.replace(/\..*|-/g, "");
}

/** What the eye takes in: letters that look alike are one, and so are doubled letters. */
function shape(name: string): string {
  return name.replace(LOOK_ALIKE, (letters) => LOOK_ALIKES[letters] ?? letters).replace(/(.)\1+/g, "$1");
}

function shortened(name: string): string[] {
  return Array.from(name, (_, gap) => name.slice(0, gap) + name.slice(gap + 1));
}

/** Two names share a key if they have one shape, or are a typo apart. */
function keysOf(name: string): string[] {
  return [name, shape(name), ...shortened(name)];
}

function near(name: string): string[] {
  if (!byKey) {
    byKey = new Map();
    for (const real of KNOWN) for (const key of keysOf(nameOf(real))) byKey.set(key, [...(byKey.get(key) ?? []), real]);
  }
  return keysOf(name).flatMap((key) => byKey?.get(key) ?? []);
}
