import { expect, test } from "@playwright/test";

import { decide } from "../../src/classifier/verdict";

test("each threshold belongs to its own verdict, and between them it is unsure", () => {
  const verdict = (reliable, unreliable, satire) =>
    decide({ reliable, unreliable, satire }, { reliable: 0.25, flagged: 0.75 });
  expect(verdict(0.75, 0.25, 0)).toBe("reliable");
  expect(verdict(0.74, 0.26, 0)).toBe("unsure");
  expect(verdict(0.26, 0.74, 0)).toBe("unsure");
  expect(verdict(0.25, 0.375, 0.375)).toBe("unreliable");
  expect(verdict(0.25, 0.3, 0.45)).toBe("satire");
});
