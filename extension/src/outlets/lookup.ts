/** One lookup over all the lists. Its twin is snifftest/outlets/lookup.py. */

import rules from "@data/outlets.json";
import type { Listing, Outlet, Standing } from "@view/result.js";
import type { Lists, RatingList } from "../classifier/types";
import { isPlatform, namesOf, type Place, placeOf, siteOf } from "./address";
import { CATALOGUE } from "./catalogue";
import { imitated } from "./impostors";

/** A list's entries for one host. A path of "" covers all of it. */
type Entries = (host: string) => [path: string, listing: Listing][] | undefined;

const STANDING_OF_WORDS = new Map(
  Object.entries(rules.rating_words).flatMap(([standing, words]) => words.map((word) => [word, standing as Standing])),
);

export class Outlets {
  private readonly public: Entries[];
  private readonly own: Entries[];
  private readonly chosen: Entries;

  constructor({ lists = [], own = [], trusted = {} }: Lists = {}) {
    this.public = CATALOGUE.flatMap(({ id, name, dispute }) => {
      const entries = new Map<string, [string, Listing][]>();
      for (const { sites, says, date, standing } of lists.find((list) => list.id === id)?.groups ?? []) {
        const listing = { name, says, date, standing, dispute };
        for (const site of sites.split(" ")) {
          const slash = site.indexOf("/");
          const host = slash < 0 ? site : site.slice(0, slash);
          entries.set(host, [...(entries.get(host) ?? []), [site.slice(host.length), listing]]);
        }
      }
      return entries.size ? [(host: string) => entries.get(host)] : [];
    });
    this.own = own.map(ownEntries);
    const choices = Object.entries(trusted).map(([site, trust]) => [site, [["", trust ? "trusted" : "distrusted"]]]);
    this.chosen = ownEntries({ name: "you", entries: Object.fromEntries(choices) as RatingList["entries"] });
  }

  /** Null for what is not a web address. */
  lookUp(address: string | null | undefined): Outlet | null {
    const place = address ? placeOf(address) : null;
    if (!place) return null;
    const site = siteOf(place.host);
    const names = namesOf(place.host);
    const own = [...ranked([this.chosen], names, place), ...ranked(this.own, names, place)];
    const ofSite = names.filter((name) => name.length >= site.length);
    const listed = ranked(this.public, ofSite, place, isPlatform(place.host));
    const all = [...own, ...listed];
    const lists = [...all.filter(({ standing }) => standing), ...all.filter(({ standing }) => !standing)];
    const standing = lists[0]?.standing ?? null;
    // A site that a list knows for something other than deceit has its name honestly.
    const isSuspect = standing ? standing === "impostor" || standing === "unreliable" : !listed.length;
    const imitates = isSuspect ? imitated(site) : null;
    return { site, standing: imitates && !standing ? "impostor" : standing, imitates, lists };
  }
}

/** Each list's most specific entry. The most specific of those comes first, and of equals the gravest. */
function ranked(lists: Entries[], hosts: string[], { path }: Place, pathsOnly = false): Listing[] {
  const found = lists.flatMap((entries) =>
    hosts
      .flatMap((host, depth) =>
        (entries(host) ?? [])
          .filter(([start]) => `${path}/`.startsWith(`${start}/`) && (start || !pathsOnly))
          .map(([start, listing]) => ({ depth, start, listing })),
      )
      .sort(bySpecificity)
      .slice(0, 1),
  );
  return found.sort(bySpecificity).map(({ listing }) => ({ ...listing }));
}

interface Found {
  depth: number;
  start: string;
  listing: Listing;
}

function bySpecificity(a: Found, b: Found): number {
  const gravity = ({ listing }: Found) => rules.gravest_first.indexOf(listing.standing ?? "");
  return a.depth - b.depth || b.start.length - a.start.length || gravity(a) - gravity(b);
}

function ownEntries({ name, date = "", entries }: RatingList): Entries {
  return (host) =>
    (Object.hasOwn(entries, host) ? entries[host] : undefined)?.map(([path, says]) => [
      path,
      { name, says, date, standing: standingOf(says), dispute: null },
    ]);
}

/** Null unless the words are clear. A site rated twice has "; " between its ratings, and a score follows " · ". */
export function standingOf(rating: string): Standing | null {
  const [first = null, ...others] = rating
    .split("; ")
    .map((one) => STANDING_OF_WORDS.get((one.split(" · ")[0] ?? "").toLowerCase().replace(/[ _-]+/g, " ")));
  return others.every((other) => other === first) ? first : null;
}
