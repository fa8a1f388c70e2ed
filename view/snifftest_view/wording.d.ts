/** The words that the view needs. Its callers hand it snifftest/data/wording.json. */

import type { Advice, Caveat, Declared, Ground, Reason, SignName, Verdict } from "./result.js";

export interface Message {
  title: string;
  message: string;
}

/** A sign, or one side of the evidence. */
export type GroupName = SignName | "away" | "toward";

export interface Wording {
  /** For each piece of advice, its words by their ground, such as "outlet:state". */
  advice: Record<Advice, Record<string, Message>>;
  readings: Record<Ground, string>;
  unlisted: string;
  dispute: string;
  declared: Record<Declared, string>;
  verdicts: Record<Exclude<Verdict, "unscored"> | "signs", string>;
  reasons: Record<Reason, string>;
  nextSteps: Record<Reason, string>;
  groups: Record<GroupName, { name: string; why: string }>;
  caveats: Record<Caveat, string>;
  limit: string;
  factCheck: string;
}
