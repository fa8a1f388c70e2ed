import { expect, test } from "@playwright/test";

import wording from "@data/wording.json" with { type: "json" };
import { groups, lead, passages } from "@view/findings.js";
import CASES from "../../../tests/findings.json" with { type: "json" };
import { madeResult } from "../support/results.js";

for (const { name, given, title, groups: names } of CASES) {
  test(`the lead and the groups of ${name}`, () => {
    const result = madeResult(given);
    expect(lead(wording, result).title).toBe(title);
    expect(groups(result).map(({ name }) => name)).toEqual(names);
  });
}

test("a sentence with several signs is marked once, as a warning", () => {
  const result = madeResult({ verdict: "unreliable", signs: ["sourced", "sourced"] });
  result.signs.push({ ...result.signs[1], sign: "alarm" }, { ...result.signs[1], sign: "loaded" });
  expect(passages(result)).toMatchObject([
    { start: 20, away: true },
    { start: 0, away: false },
  ]);
});
