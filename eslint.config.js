import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

export default ts.config(
  { ignores: ["**/target/", "**/dist/"] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    // A script that runs in an app's page is one function expression, which Java calls.
    files: ["**/*.page.js"],
    rules: { "@typescript-eslint/no-unused-expressions": "off" },
  },
  {
    // Node's --require takes CommonJS.
    files: ["**/*.cjs"],
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
);
