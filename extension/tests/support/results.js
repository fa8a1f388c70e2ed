/** Hand-made results, for what the view says of each. */

import { resultOf } from "../../src/outlets/advice";

/** Each sign and each weight of evidence gets a sentence of its own. */
export function madeResult({ verdict, reason = null, outlet = null, declared = [], signs = [], evidence = [] }) {
  const sentence = (index) => ({ field: "text", start: index * 20, end: index * 20 + 17, text: "🚨 They lie to us." });
  const writing = {
    verdict,
    reason,
    caveats: [],
    signs: signs.map((sign, index) => ({ ...sentence(index), sign, words: [[index * 20 + 7, index * 20 + 10]] })),
    evidence: evidence.map((weight, index) => ({ ...sentence(signs.length + index), weight })),
  };
  return resultOf(writing, outlet, declared);
}
