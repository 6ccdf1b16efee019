import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    // This file must parse in the browsers that it turns away.
    files: ["**/too-old.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
];
