/** One lookup over all the lists. Its twin is snifftest/outlets/lookup.py. */

import rules from "@data/outlets.json" with { type: "json" };
import type { Listing, Outlet, Standing } from "@view/result.js";
import type { Lists, RatingList, StoredList } from "../classifier/types";
import { isPlatform, namesOf, type Place, placeOf, siteOf } from "./address";
import { CATALOGUE, type PublicList } from "./catalogue";
import { imitated } from "./impostors";

/** A path of "" covers the whole host. */
type Entry = [path: string, listing: Listing];
/** One list's entries for a host. */
type Entries = (host: string) => Entry[] | undefined;

const MOST_SEARCHES = 20;
const GRAVEST_FIRST = [...rules.gravest_first, null];
const STANDING_OF_WORDS = new Map(
  Object.entries(rules.rating_words).flatMap(([standing, words]) => words.map((word) => [word, standing as Standing])),
);

export class Outlets {
  private readonly public: Entries[];
  private readonly own: Entries[];
  private readonly chosen: Entries[];

  constructor({ lists = [], own = [], trusted = {} }: Lists = {}) {
    this.public = CATALOGUE.flatMap((about) =>
      lists.filter(({ id }) => id === about.id).map((stored) => publicEntries(about, stored)),
    );
    this.own = own.map(ownEntries);
    const choices = Object.entries(trusted).map(([site, yes]) => [site, [["", yes ? "trusted" : "distrusted"]]]);
    this.chosen = [ownEntries({ name: "you", entries: Object.fromEntries(choices) as RatingList["entries"] })];
  }

  /** Null for what is not a web address. */
  lookUp(address: string | null | undefined): Outlet | null {
    const place = address ? placeOf(address) : null;
    if (!place) return null;
    const [site, names] = [siteOf(place.host), namesOf(place.host)];
    const ofSite = names.filter((name) => name.length >= site.length);
    const listed = listings(this.public, ofSite, place, true);
    const lists = [...listings(this.chosen, names, place), ...listings(this.own, names, place), ...listed];
    lists.sort((a, b) => Number(!a.standing) - Number(!b.standing));
    const standing = lists[0]?.standing ?? null;
    // A site that a list knows for something other than deceit has its name honestly.
    const isSuspect = standing ? standing === "impostor" || standing === "unreliable" : !listed.length;
    const imitates = isSuspect ? imitated(place.host, site) : null;
    return { site, standing: imitates ? "impostor" : standing, imitates, lists };
  }
}

/** Null unless the words are clear. Two ratings have "; " between them, and a score follows " · ". */
export function standingOf(rating: string): Standing | null {
  const [first = null, ...others] = rating
    .split("; ")
    .map((one) => STANDING_OF_WORDS.get((one.split(" · ")[0] ?? "").toLowerCase().replace(/[ _-]+/g, " ")));
  return others.every((other) => other === first) ? first : null;
}

/** Each list's entry for the longest host and then path, gravest first. No public list rates a whole platform. */
function listings(lists: Entries[], hosts: string[], place: Place, isPublic = false): Listing[] {
  const fits = ([path]: Entry) =>
    `${place.path}/`.startsWith(`${path}/`) && (path || !isPublic || !isPlatform(place.host));
  const found: Listing[] = [];
  for (const entries of lists) {
    for (const host of hosts) {
      const entry = entries(host)
        ?.filter(fits)
        .sort(([a], [b]) => b.length - a.length)[0];
      if (!entry) continue;
      found.push({ ...entry[1] });
      break;
    }
  }
  return found.sort((a, b) => GRAVEST_FIRST.indexOf(a.standing) - GRAVEST_FIRST.indexOf(b.standing));
}

/** Indexing a list takes as long as many searches of its text, and a click on an unlisted site needs only a few. */
function publicEntries(about: PublicList, stored: StoredList): Entries {
  let index: Map<string, Entry[]> | undefined;
  let searches = 0;
  return (host) => {
    if (!index && ++searches <= MOST_SEARCHES && !stored.groups.some(({ sites }) => sites.includes(host))) return;
    return (index ??= byHost(about, stored)).get(host);
  };
}

function byHost({ name, dispute }: PublicList, { groups }: StoredList): Map<string, Entry[]> {
  const index = new Map<string, Entry[]>();
  for (const { sites, says, date, standing } of groups) {
    const listing = { name, says, date, standing, dispute };
    for (const site of sites.split(" ")) {
      const host = site.includes("/") ? site.slice(0, site.indexOf("/")) : site;
      const entry: Entry = [site.slice(host.length), listing];
      if (!index.get(host)?.push(entry)) index.set(host, [entry]);
    }
  }
  return index;
}

function ownEntries({ name, date = "", entries }: RatingList): Entries {
  return (host) =>
    (Object.hasOwn(entries, host) ? entries[host] : undefined)?.map(([path, says]) => {
      const standing = standingOf(says);
      const vouchesForAnyone = standing === "credible" && !path && isPlatform(host);
      return [path, { name, says, date, standing: vouchesForAnyone ? null : standing, dispute: null }];
    });
}
