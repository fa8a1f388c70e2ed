/** A loopback stand-in for the makers of the public lists. */

import catalogue from "../../../snifftest/data/catalogue.json" with { type: "json" };

export const LIST_FILES = catalogue.lists.flatMap(({ id, files }) => files.map((file) => ({ id, ...file })));

/** A file in its makers' shape, whose sites all fit its first rule. */
export function listFile({ column, rules }, sites) {
  if (!column) return sites.join("\n");
  const names = [...new Set(rules.flatMap(({ when = {} }) => Object.keys(when)))];
  const cells = names.map((name) => (rules[0].when?.[name] ?? "").replace(/[$\\^]/g, "").replace(/ $/, " x"));
  return [[column, ...names], ...sites.map((site) => [site, ...cells])].map((row) => `${row}\n`).join("");
}

/** Sends the catalogue's addresses to `site`, where list ID names ID.example. Gives a way to change a list's answer. */
export async function standInForLists(context, site) {
  const local = (address) => `${site.origin}/lists${new URL(address).pathname}`;
  for (const file of LIST_FILES) site.serve(listFile(file, [`${file.id}.example`]), local(file.address));
  await context.route(
    (url) => LIST_FILES.some(({ address }) => address === url.href),
    async (route) => {
      const response = await route.fetch({ url: local(route.request().url()) });
      await route.fulfill({ response, headers: { "Access-Control-Allow-Origin": "*" } });
    },
  );
  return (id, content) => site.serve(content, local(LIST_FILES.find((file) => file.id === id).address));
}
