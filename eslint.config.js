import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const folder = "gen/system/web";

export default [
  { ignores: ["build/", "out/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  // What a browser runs may use only what Node.js and browsers share.
  {
    files: [`${folder}/*.js`],
    languageOptions: { globals: globals["shared-node-browser"] },
    rules: { "no-restricted-imports": ["error", { patterns: ["node:*", "./node/*"] }] },
  },
  {
    files: ["gen/*/web/imports.js"],
    languageOptions: { globals: { addToLibrary: "readonly", HEAPU8: "readonly", Module: "readonly" } },
  },
  {
    files: [`${folder}/node/*.js`, "{cmake,packaging}/**/*.js", "studio/build/*.js", "docs/**/*.js", "tests/**/*.js"],
    languageOptions: { globals: globals.node },
  },
  { files: ["tests/{web,studio,bench}/*.js", "layouts/html/*.js"], languageOptions: { globals: globals.browser } },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["studio/**/*.{ts,tsx}"] })),
];
