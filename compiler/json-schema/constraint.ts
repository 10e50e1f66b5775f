import { isNumber, numberToString } from "../../runtime/numbers/index.js";
import { getOwnProperty } from "../../runtime/support/records.js";
import type { Type, Value } from "../../runtime/values/model.js";
import { getContents } from "../../runtime/values/values.js";

const formatBraces = (items: readonly string[]): string => (items.length > 0 ? `{ ${items.join(", ")} }` : "{}");

/** A JSON string is an HCL string, except for `\b`, `\f` and template introducers. */
function formatString(text: string): string {
  const replacements: Record<string, string> = { "\\b": "\\u0008", "\\f": "\\u000c", "${": "$${", "%{": "%%{" };
  return JSON.stringify(text).replace(/\\.|[$%]\{/g, (child) => replacements[child] ?? child);
}

function formatLiteral(value: Value): string {
  const contents = getContents(value);
  if (typeof contents === "string") return formatString(contents);
  if (isNumber(contents)) return numberToString(contents);
  if (typeof contents !== "object" || contents === null) return `${contents}`;
  if (Array.isArray(contents)) return `[${contents.map(formatLiteral).join(", ")}]`;
  return formatBraces(
    Object.entries(contents).map(([key, child]) => `${formatString(key)} = ${formatLiteral(child as Value)}`),
  );
}

/** Formats `type` as HCL on one line. With `redactsDefaults`, optional attributes omit their defaults. */
export function formatTypeConstraint(type: Type, redactsDefaults: boolean): string {
  const formatChild = (child: Type): string => formatTypeConstraint(child, redactsDefaults);
  if (type.kind === "tuple") return `tuple([${type.elements.map(formatChild).join(", ")}])`;
  if (type.kind !== "object") return "element" in type ? `${type.kind}(${formatChild(type.element)})` : type.kind;
  const attributes = Object.entries(type.attributes).map(([name, child]) => {
    const makeDefault = getOwnProperty(type.optional ?? {}, name);
    const defaultArgument = makeDefault && !redactsDefaults ? `, ${formatLiteral(makeDefault())}` : "";
    return `${name} = ${makeDefault === undefined ? formatChild(child) : `optional(${formatChild(child)}${defaultArgument})`}`;
  });
  return `object(${formatBraces(attributes)})`;
}
