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
    const listed = listings(this.public, ofSite, place, isPlatform(place.host));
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

/** Each list's entry for the longest host, and for that host the longest path. The gravest comes first. */
function listings(lists: Entries[], hosts: string[], place: Place, pathsOnly = false): Listing[] {
  const fits = ([path]: Entry) => `${place.path}/`.startsWith(`${path}/`) && (path || !pathsOnly);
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

/** A set of sites for each group, rather than a map of entries, keeps a cold start short. Few have a path. */
function publicEntries({ name, dispute }: PublicList, { groups }: StoredList): Entries {
  const withPath = new Map<string, Entry[]>();
  const indexed = groups.map(({ sites, says, date, standing }) => {
    const listing = { name, says, date, standing, dispute };
    const all = sites.split(" ");
    for (const site of sites.includes("/") ? all.filter((one) => one.includes("/")) : []) {
      const host = site.slice(0, site.indexOf("/"));
      withPath.set(host, [...(withPath.get(host) ?? []), [site.slice(host.length), listing]]);
    }
    return { listing, whole: new Set(all) };
  });
  return (host) => {
    const entries = [...(withPath.get(host) ?? [])];
    for (const { listing, whole } of indexed) if (whole.has(host)) entries.push(["", listing]);
    return entries;
  };
}

function ownEntries({ name, date = "", entries }: RatingList): Entries {
  return (host) =>
    (Object.hasOwn(entries, host) ? entries[host] : undefined)?.map(([path, says]) => {
      const standing = standingOf(says);
      const vouchesForAnyone = standing === "credible" && !path && isPlatform(host);
      return [path, { name, says, date, standing: vouchesForAnyone ? null : standing, dispute: null }];
    });
}
