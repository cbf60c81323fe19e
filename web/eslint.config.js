import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["page/**"], languageOptions: { globals: globals.browser } },
  { files: ["page/worklet.js"], languageOptions: { globals: globals.audioWorklet } },
  {
    // A test's functions may run in Node or in the page.
    files: ["tests/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, hausgeist: "readonly" } },
  },
];
