// Builds the parser from the grammar, and dist/ from the sources. Declarations come from tsc.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { bundleCommand } from "./bundle-command.js";
import { bundleForNode } from "./bundle-node.js";
import { generateParser } from "./generate-parser.js";

writeFileSync("compiler/syntax/generated.js", generateParser());

const sources = ["compiler", "runtime"].flatMap((directory) =>
  readdirSync(directory, { recursive: true })
    .filter((name) => /(?<!\.d)\.[jt]s$/.test(name))
    .map((name) => `${directory}/${name.replaceAll("\\", "/")}`)
    .filter((path) => !path.startsWith("compiler/cli/")),
);
const common = { format: "esm", target: "es2025", logLevel: "warning" };

/** Bundlers get one file for each source file, because they shake and split best by file. */
function transpileForBundlers() {
  const sourceMaps = { sourcemap: true, sourcesContent: false };
  return build({ ...common, ...sourceMaps, outdir: "dist/modules", outbase: ".", entryPoints: sources });
}

/** `#source-map` outside Node. The library imports `url`, which a bundler cannot resolve for a browser. */
function bundleSourceMapLibrary() {
  return build({
    ...common,
    stdin: {
      contents: 'export { SourceMapGenerator } from "source-map/lib/source-map-generator.js";',
      resolveDir: ".",
    },
    outfile: "dist/vendor/source-map.js",
    bundle: true,
    alias: { url: "data:text/javascript,export const { URL } = globalThis;" },
    banner: { js: `/*! source-map\n${readFileSync("node_modules/source-map/LICENSE", "utf8")}*/` },
  });
}

await Promise.all([transpileForBundlers(), bundleSourceMapLibrary(), bundleForNode(sources), bundleCommand()]);
