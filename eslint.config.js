import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

/** A directory may import only from those before it, type imports included. See docs/architecture.md. */
const LAYERS = {
  runtime: ["support", "errors", "numbers", "values", "host", "operations", "functions", "module", "providers"],
  compiler: [
    ...["diagnostics", "options", "files", "syntax", "schema", "signatures", "config", "types", "evaluate", "validate"],
    ...["js", "codegen", "builtins", "dts", "json-schema", "frontends", "planner", "interpret", "plan-json"],
    ...["api", "testing", "node", "plugins", "cli"],
  ],
};
const NODE_DIRECTORIES = ["node", "plugins", "cli"];

/** Restricts the imports of the files at `depth` directories below `root/layer`. */
function createLayerConfig(root, layer, depth) {
  const laterLayers = LAYERS[root].slice(LAYERS[root].indexOf(layer) + 1);
  const patterns = [
    {
      regex: `^(\\.\\./){${depth + 1}}(${[...laterLayers, "\\.\\./compiler"].join("|")})/`,
      message: `${root}/${layer} may import only from the directories before it in LAYERS.`,
    },
  ];
  if (!NODE_DIRECTORIES.includes(layer))
    patterns.push({ regex: "^node:", message: `${root}/${layer} must also run outside Node.` });
  return {
    files: [`${root}/${layer}/${"*/".repeat(depth)}*.ts`],
    // The `node` condition of a package import selects these.
    ignores: ["**/*-node.ts"],
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
}

export default typescript.config(
  { ignores: ["**/dist/", "**/generated/", "compiler/syntax/generated.js"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { rules: { "no-control-regex": "off", eqeqeq: "error" } },
  {
    files: ["compiler/**/*.ts", "runtime/**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  Object.entries(LAYERS).flatMap(([root, layers]) =>
    layers.flatMap((layer) => [0, 1, 2, 3].map((depth) => createLayerConfig(root, layer, depth))),
  ),
);
