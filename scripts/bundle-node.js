// Bundles the package for Node, where each file adds to the import time. The code is in a few chunks, and each source
// file becomes a facade that re-exports from them, so every import path leads to the same instance.
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, relative, resolve } from "node:path";
import { transform } from "esbuild";
import { rolldown } from "rolldown";
import { createProxyModule, EAGER_LIBRARIES, resolvePackageImport } from "./lazy-libraries.js";

/** A source file belongs to the first chunk whose pattern matches it, or matches a file that imports it. */
const CHUNKS = {
  "runtime-api": /^runtime\/index\.ts/,
  "runtime-core": /^runtime\/(internal\.ts|functions\/core\/)/,
  "runtime-module": /^runtime\/module\//,
  functions: /^runtime\/functions\/(collections|network|numeric|strings)\.ts/,
  patterns: /^runtime\/functions\/patterns\.ts/,
  codecs: /^runtime\//,
  compiler: /^compiler\/api\/index\.ts/,
  "compiler-tools": /^compiler\/(?!node\/|plugins\/)/,
  node: /^compiler\/node\//,
};

/** A CommonJS file with a literal `require` for each library, which bundlers and file tracers can follow. */
const LOADERS_PATH = "dist/chunks/libraries.cjs";
const PROXY_PREFIX = "\0lazy:";

function createLazyLibrariesPlugin() {
  const libraries = new Set();
  return {
    name: "lazy-libraries",
    resolveId: {
      filter: { id: /^[#@a-z][^\\]*$/ },
      handler(specifier, importer) {
        const id = resolvePackageImport(specifier);
        if (id.endsWith(".ts")) return id;
        if (id === LOADERS_PATH) return { id: "./libraries.cjs", external: true };
        const isNodeOnly = /^compiler\/(node|plugins)\//.test(toSourcePath(importer));
        if (EAGER_LIBRARIES.includes(id) || isNodeOnly) return { id, external: true, moduleSideEffects: false };
        return PROXY_PREFIX + id;
      },
    },
    load: {
      filter: { id: /^\0lazy:/ },
      async handler(id) {
        const library = id.slice(PROXY_PREFIX.length);
        libraries.add(library);
        const proxyModule = await createProxyModule(library, `loaders[${JSON.stringify(library)}]()`);
        return `import loaders from "${LOADERS_PATH}";\n${proxyModule}`;
      },
    },
    generateBundle() {
      const loaders = [...libraries].sort().map((library) => `  "${library}": () => require("${library}"),\n`);
      writeOutput(LOADERS_PATH, `module.exports = {\n${loaders.join("")}};\n`);
    },
  };
}

const toSourcePath = (id) => relative(".", id).replaceAll("\\", "/");

function writeOutput(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/**
 * V8 constant-folds neither a `var` nor an exported binding, even inside its own module. This declares classes with `let`
 * and exports aliases of the immutable bindings. It moves no mapped code, so the source map stays valid.
 */
function makeBindingsFoldable(code) {
  const mutableNames = new Set(Array.from(code.matchAll(/^let ([\w$]+)/gm), ([, name]) => name));
  return code.replace(/^var (?=[\w$]+ = class\b)/gm, "let ").replace(/^export \{ (.*) \};$/m, (_, list) => {
    const aliases = [];
    const specifiers = list.split(", ").map((specifier) => {
      const [local, exported = local] = specifier.split(" as ");
      if (mutableNames.has(local)) return specifier;
      aliases.push(`const ${exported}$export = ${local};`);
      return `${exported}$export as ${exported}`;
    });
    return `${aliases.join(" ")} export { ${specifiers.join(", ")} };`;
  });
}

/** Removes whitespace, which V8 would have to scan. Lines stay short, since Node prints the line of an uncaught error. */
function compactChunk({ name, code, map }) {
  // The aliases add to the import time, and pay off only in the runtime's hot paths.
  const source = name.startsWith("compiler") ? code : makeBindingsFoldable(code);
  const options = { minifyWhitespace: true, lineLimit: 120, sourcemap: true, sourcesContent: false };
  return transform(`${source}\n//# sourceMappingURL=${map.toUrl()}`, options);
}

async function writeChunk(chunk) {
  const path = `dist/${chunk.fileName}`;
  // A facade has no code of its own to map.
  if (!chunk.map?.sources.length) return writeOutput(path, chunk.code);
  const { code, map } = chunk.isEntry ? chunk : await compactChunk(chunk);
  writeOutput(path, `${code}//# sourceMappingURL=${basename(path)}.map\n`);
  writeOutput(`${path}.map`, map.toString());
}

/** `sources` are paths from the package's root. */
export async function bundleForNode(sources) {
  await using bundle = await rolldown({
    input: Object.fromEntries(sources.map((path) => [path.replace(/\.[jt]s$/, ""), resolve(path)])),
    platform: "neutral",
    preserveEntrySignatures: "strict",
    makeAbsoluteExternalsRelative: false,
    plugins: [createLazyLibrariesPlugin()],
  });
  const groups = Object.entries(CHUNKS).map(([name, pattern], index, { length }) => ({
    name,
    test: (id) => pattern.test(toSourcePath(id)),
    priority: length - index,
  }));
  const { output } = await bundle.generate({
    dir: "dist",
    chunkFileNames: "chunks/[name].js",
    codeSplitting: { groups, includeDependenciesRecursively: true },
    comments: { legal: true, annotation: true, jsdoc: false },
    // V8 scans ASCII faster. Function names are kept for stack traces.
    minify: {
      compress: false,
      mangle: { toplevel: false, keepNames: true },
      codegen: { removeWhitespace: false, asciiOnly: true },
    },
    minifyInternalExports: true,
    sourcemap: "hidden",
    sourcemapExcludeSources: true,
  });
  await Promise.all(output.filter(({ type }) => type === "chunk").map(writeChunk));
}
