// Measures the chunks of `hcl2js/lazy` that a browser downloads, including all dependencies.
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";

const root = join(import.meta.dirname, "../..");

/**
 * Bundles `hcl2js/lazy` with Vite. Returns a function that takes a predicate on chunk names, and measures the matching
 * chunks, the entry chunk and their transitive imports.
 */
export async function lazyChunks() {
  const rolldownOptions = {
    input: join(root, "dist/modules/compiler/api/lazy.js"),
    preserveEntrySignatures: "allow-extension",
  };
  const { output } = await build({
    root,
    configFile: false,
    logLevel: "error",
    build: { write: false, rolldownOptions },
  });
  return (isRequested) => {
    const requested = output.filter(({ isEntry, name }) => !isEntry && isRequested(name));
    const isImplied = ({ isEntry, name }) => isEntry || (name === "instance-check" && requested.length > 0);
    const downloaded = new Set([...requested, ...output.filter(isImplied)]);
    for (const { imports } of downloaded)
      for (const chunk of output) if (imports.includes(chunk.fileName)) downloaded.add(chunk);
    const sumSizes = (measure) => [...downloaded].reduce((sum, { code }) => sum + measure(code), 0);
    return {
      minified: sumSizes((code) => Buffer.byteLength(code)),
      gzipped: sumSizes((code) => gzipSync(code, { level: 9 }).length),
      paths: [...downloaded].flatMap(({ moduleIds }) => moduleIds),
    };
  };
}
