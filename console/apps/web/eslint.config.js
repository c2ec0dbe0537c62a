import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    // The type checker knows the browser's globals, and reports any other.
    rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error", "no-var": "error" },
  },
];
