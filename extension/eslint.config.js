// `npm run lint` runs this from the repository's root, to reach the server's page, the tests and the benchmarks too.

import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

function forbidImports(folder, regex, message) {
  return {
    files: [`${folder}/*.{js,ts}`],
    rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] },
  };
}

export default defineConfig(
  { ignores: ["**/.*/", "**/dist/", "**/build/", "**/runs/"] },
  js.configs.recommended,
  {
    // Tests and benchmarks run in Node and hand functions to a browser.
    languageOptions: { globals: { ...globals.node, ...globals.browser, chrome: "readonly" } },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text from a page or a server must stay text.",
        })),
      ],
    },
  },
  forbidImports("view/**", "^(?!\\./[^/]+$)", "The view imports nothing else of ours."),
  forbidImports("server/**", "extension/", "The server and the extension never import each other."),
  forbidImports(
    "extension/{src,scripts}/**",
    "snifftest_server",
    "The server and the extension never import each other.",
  ),
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { project: "tsconfig.json", tsconfigRootDir: import.meta.dirname } },
    rules: { "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }] },
  },
);
