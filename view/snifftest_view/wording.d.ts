/** The words that the view needs. Its callers hand it snifftest/data/wording.json. */

import type { Probabilities, Reason, Verdict } from "./result.js";

export interface Wording {
  verdicts: Record<Verdict, string>;
  reasons: Record<Reason, string>;
  advice: Record<Exclude<Verdict, "unscored">, string>;
  nextSteps: Record<Reason, string>;
  classes: Record<keyof Probabilities, string>;
  evidence: Record<"away" | "toward", string>;
  limit: string;
  factCheck: string;
}
