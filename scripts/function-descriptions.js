import { readdirSync, readFileSync } from "node:fs";

const DOCUMENTED_CONSTANT = /^\/\*\*((?:(?!\*\/).)*)\*\/\nexport const ([a-z][a-z\d]*) = \/\* @__PURE__ \*\//gms;

/** Maps each built-in function's name to the doc comment on its definition. */
export function readFunctionDescriptions() {
  const directory = new URL("../runtime/functions/", import.meta.url);
  const descriptions = new Map();
  for (const file of readdirSync(directory, { recursive: true }).filter((name) => name.endsWith(".ts"))) {
    for (const [, comment, name] of readFileSync(new URL(file, directory), "utf8").matchAll(DOCUMENTED_CONSTANT)) {
      descriptions.set(name, comment.replaceAll("\n *", "").trim());
    }
  }
  return descriptions;
}
