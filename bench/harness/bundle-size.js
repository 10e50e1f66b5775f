import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { rootDirectory } from "./project.js";

/** Bundles `entryPath` for a browser without the `external` packages. Returns `{ minified, gzipped }` in bytes. */
export async function measureBundle(entryPath, external) {
  const options = { bundle: true, minify: true, format: "esm", write: false, logLevel: "silent" };
  const { outputFiles } = await build({ ...options, absWorkingDir: rootDirectory, entryPoints: [entryPath], external });
  const [{ contents }] = outputFiles;
  return { minified: contents.length, gzipped: gzipSync(contents, { level: 9 }).length };
}
