import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { compileExpression } from "hcl2js";

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));

/** Creates a temporary directory in which `hcl2js` resolves to this checkout. Call `remove` to delete it. */
export function createTemporaryApp() {
  const directory = mkdtempSync(join(tmpdir(), "hcl2js-app-"));
  mkdirSync(join(directory, "node_modules"));
  symlinkSync(projectRoot, join(directory, "node_modules", "hcl2js"), "junction");
  writeFileSync(join(directory, "package.json"), '{ "type": "module" }');
  let count = 0;

  const importCode = (code) => {
    const path = join(directory, `generated${count++}.js`);
    writeFileSync(path, code);
    return import(pathToFileURL(path));
  };
  return {
    directory,
    importCode,
    compile: async (text, options) => (await importCode(compileExpression(text, options).code)).default,
    remove: () => rmSync(directory, { recursive: true, force: true }),
  };
}
