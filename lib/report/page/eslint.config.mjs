import css from "@eslint/css";
import js from "@eslint/js";
import html from "@html-eslint/eslint-plugin";
import globals from "globals";

const markupWriters = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  {
    files: ["*.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      curly: "error",
      eqeqeq: "error",
      "max-len": ["error", 110],
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...markupWriters.map((property) => ({ property, message: "Users' names must stay text." })),
      ],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      ...css.configs.recommended.rules,
      "css/no-invalid-properties": ["error", { allowUnknownVariables: true }],
    },
  },
  {
    ...html.configs["flat/recommended"],
    files: ["*.html"],
    rules: {
      ...html.configs["flat/recommended"].rules,
      "@html-eslint/attrs-newline": "off",
      "@html-eslint/element-newline": "off",
      "@html-eslint/indent": ["error", 2],
    },
  },
];
