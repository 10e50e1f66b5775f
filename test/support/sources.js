import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createMemoryFileSystem } from "../../dist/compiler/config/index.js";
import { compileSource } from "../../dist/compiler/api/source.js";

/** Compiles the first of the files, and imports the result in a temporary app. */
export async function importSource(app, files, options) {
  const compiled = compileSource(createMemoryFileSystem(files), Object.keys(files)[0], options);
  return { ...compiled, exports: await app.importCode(compiled.code) };
}

/** Writes `files` to a new directory in `app`. */
export function writeTree(app, files) {
  const directory = mkdtempSync(join(app.directory, "tree-"));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), contents);
  }
  return directory;
}
