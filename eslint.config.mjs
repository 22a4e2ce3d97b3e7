import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    files: ["static/js/*.js"],
    // Browsers get these files as they are, so the syntax is held to what Safari 14 reads.
    languageOptions: { ecmaVersion: 2021, sourceType: "script", globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-implicit-globals": ["error", { lexicalBindings: true }],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // One thought a line.
      curly: ["error", "multi-line"],
      "no-multi-assign": "error",
      "no-nested-ternary": "error",
      "no-return-assign": ["error", "always"],
      "no-sequences": "error",
      "no-unused-expressions": "error",
      "one-var": ["error", "never"],
    },
  },
];
