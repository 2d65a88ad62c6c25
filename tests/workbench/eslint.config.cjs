// Run from the top of the repository, with eslint, @eslint/js and globals on NODE_PATH. .ci/run shows how.

const js = require("@eslint/js");
const globals = require("globals");

// These are older than the linter. A file leaves the list when it is written afresh, and none joins it.
const OLDER = [
  "address", "api", "cards", "controls", "dom", "editor", "files", "form", "header", "notices", "scales",
  "report/histogram", "scene/aim", "scene/inspector", "scene/pieces", "shoot/ruler", "tinker/chart",
];

module.exports = [
  { ignores: [".venv/", ...OLDER.map((name) => `plugins/tools/rangeband_workbench/static/js/${name}.js`)] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.worker, ...globals.serviceworker } },
    rules: { eqeqeq: "error", "no-eval": "error", "no-implied-eval": "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["**/*.cjs"], languageOptions: { globals: globals.node } },
];
