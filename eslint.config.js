import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig(
  globalIgnores(["**/_build/", "**/.venv*/", "dist/", "**/vendor/"]),
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    // The type checker finds undefined names here, and knows those of book/globals.d.ts.
    files: ["book/**"],
    rules: { "no-undef": "off" },
  },
);
