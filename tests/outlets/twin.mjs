// Answers each line of JSON, [name, ...arguments], with a line of JSON.
import { createInterface } from "node:readline";

import { advise } from "../../extension/src/outlets/advice";
import { Outlets } from "../../extension/src/outlets/lookup";
import { readList } from "../../extension/src/outlets/read";
import { parseRatings } from "../../extension/src/ratings/parse";

const calls = {
  readList,
  advise: (verdict, standing, declared) => Object.values(advise(verdict, { standing }, declared)),
  lookUp(addresses, lists) {
    const outlets = new Outlets(lists);
    return addresses.map((address) => outlets.lookUp(address));
  },
  parseRatings(text) {
    const { entries, skipped } = parseRatings(text);
    return [entries, skipped];
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...values] = JSON.parse(line);
  try {
    console.log(JSON.stringify({ value: calls[name](...values) }));
  } catch (error) {
    console.log(JSON.stringify({ error: error.message }));
  }
}
