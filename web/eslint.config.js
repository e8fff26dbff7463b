import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["test-results"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-unused-vars": ["error", { ignoreRestSiblings: true }] },
  },
  { files: ["tests/**", "*.config.js"], languageOptions: { globals: globals.node } },
];
