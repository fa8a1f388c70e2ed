/** From probabilities to a verdict. Its twin is snifftest/verdict.py. */

import type { Probabilities, Verdict } from "./result";

/** Bounds on suspicion, which is 1 - p(reliable). Between them the verdict is "unsure". */
export interface Thresholds {
  reliable: number;
  flagged: number;
}

export function decide(probabilities: Probabilities, thresholds: Thresholds): Verdict {
  const suspicion = 1 - probabilities.reliable;
  if (suspicion <= thresholds.reliable) return "reliable";
  if (suspicion >= thresholds.flagged) return probabilities.satire > probabilities.unreliable ? "satire" : "unreliable";
  return "unsure";
}
