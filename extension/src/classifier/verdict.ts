/** From probabilities to a verdict. Its twin is snifftest/verdict.py. */

import type { Probabilities, Verdict } from "@view/result.js";
import type { Thresholds } from "./types";

export function decide(probabilities: Probabilities, thresholds: Thresholds): Verdict {
  const suspicion = 1 - probabilities.reliable;
  if (suspicion <= thresholds.reliable) return "reliable";
  if (suspicion >= thresholds.flagged) return probabilities.satire > probabilities.unreliable ? "satire" : "unreliable";
  return "unsure";
}
