/** From the three readings to one piece of advice. Its twin is snifftest/advice.py. */

import rules from "@data/advice.json" with { type: "json" };
import type { Declared, Outlet, Result, Verdict, Writing } from "@view/result.js";

type Advised = Pick<Result, "advice" | "ground">;

export const UNREAD: Writing = {
  verdict: "unscored",
  reason: null,
  probabilities: null,
  evidence: [],
  signs: [],
  caveats: [],
  model: "",
};

/** The first rule that fits. Give the verdict "unscored" where only the outlet is known. */
export function advise(verdict: Verdict, outlet: Outlet | null, declared: readonly string[] = []): Advised {
  const { advice = "none", ground = null } =
    rules.find(
      (rule) =>
        (!rule.standing || rule.standing.includes(outlet?.standing ?? "")) &&
        (!rule.verdict || rule.verdict.includes(verdict)) &&
        (!rule.declared || declared.includes(rule.declared)),
    ) ?? {};
  return { advice, ground } as Advised;
}

export function resultOf(writing: Writing, outlet: Outlet | null, declared: Declared[]): Result {
  return { ...writing, ...advise(writing.verdict, outlet, declared), outlet, declared };
}
