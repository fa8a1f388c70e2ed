import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  tsconfig: "tsconfig.json",
  outputDir: "../build/extension-tests/results",
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  projects: [
    // These import the TypeScript sources into Node, and need neither a build nor a browser.
    { name: "unit", testMatch: "unit/*.test.js" },
    { name: "build", testMatch: "build.setup.js" },
    { name: "browser", testMatch: "*.spec.js", dependencies: ["build"] },
  ],
});
