import { readFileSync } from "node:fs";
import { getFileStatus } from "../node/disk.js";
import { addHeader } from "../node/generated-marker.js";
import { writeOutputs } from "../node/write.js";
import type { Request } from "./request.js";

/**
 * Returns the path at which TypeScript expects an import's types: `main.d.tf.ts` for `main.tf`. TypeScript treats a
 * query as part of the extension. Returns undefined inside `node_modules`, and for `?module` on Windows, which forbids
 * `?` in file names.
 */
export function getDeclarationPath({ file, isModule }: Request): string | undefined {
  if (/[/\\]node_modules[/\\]/.test(file) || (isModule && process.platform === "win32")) return undefined;
  return file.replace(/\.\w+$/, `.d$&${isModule ? "?module" : ""}.ts`);
}

/** Under `--module nodenext`, TypeScript takes the whole of a `.d.json.ts` file as the default export. */
function toJsonDeclaration(declaration: string): string {
  return declaration.replace(
    /^export default values;$/m,
    "// @ts-ignore TS1203: this file is not a module.\nexport = values;",
  );
}

/** Skips an unchanged file, so that a build does not trigger editors and watchers. */
export function writeDeclaration(path: string, declaration: string, inputs: readonly string[]): void {
  const text = addHeader(path.endsWith(".d.json.ts") ? toJsonDeclaration(declaration) : declaration);
  if (getFileStatus(path)?.isFile() && readFileSync(path, "utf8") === text) return;
  writeOutputs(new Map([[path, text]]), inputs);
}
