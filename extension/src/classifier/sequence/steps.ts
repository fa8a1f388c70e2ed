/** Cleaning steps, as a model folder lists them. Its twin is snifftest/features/sequence/steps.py. */

import { stem } from "./porter";

export type Step =
  | { op: "lower" | "decompose" }
  | { op: "replace"; pattern: string; by: string }
  | { op: "drop"; words: string[] }
  | { op: "stem" };

type Cleaner = (text: string) => string;

function compile(step: Step): Cleaner {
  const name = step.op;
  switch (step.op) {
    case "lower":
      return (text) => text.toLowerCase();
    case "decompose":
      return (text) => text.normalize("NFD");
    case "replace": {
      const pattern = new RegExp(step.pattern, "gu");
      return (text) => text.replace(pattern, step.by);
    }
    case "drop": {
      const dropped = new Set(step.words);
      return (word) => (dropped.has(word) ? "" : word);
    }
    case "stem":
      return stem;
    default:
      throw new Error(`This release has no cleaning step "${name}".`);
  }
}

export function chain(steps: Step[]): Cleaner {
  const cleaners = steps.map(compile);
  return (text) => cleaners.reduce((cleaned, cleaner) => cleaner(cleaned), text);
}
