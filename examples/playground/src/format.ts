import { isSensitive, isUnknown } from "hcl2js/lazy";

const MAX_INLINE_LENGTH = 40;
/** Rendering millions of values would block the page. */
const MAX_VALUE_COUNT = 20_000;
const MAX_STRING_LENGTH = 100_000;
const TRUNCATION_COMMENT = "/* and more */";

/** Orders strings by code point, as Terraform does. `<` compares UTF-16 code units. */
function compareKeys(left: string, right: string): number {
  let index = 0;
  while (index < left.length && left[index] === right[index]) index++;
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}

/** Formats `result` as JSON with sorted keys, extended with big and infinite numbers, unknown and sensitive values. */
export function formatResult(result: unknown): string {
  let remainingCount = MAX_VALUE_COUNT;

  function formatValue(value: unknown, indent: string): string {
    remainingCount--;
    if (typeof value === "string") {
      remainingCount -= Math.min(value.length, MAX_STRING_LENGTH) / 50;
      const literal = JSON.stringify(value.slice(0, MAX_STRING_LENGTH));
      return value.length > MAX_STRING_LENGTH ? `${literal} ${TRUNCATION_COMMENT}` : literal;
    }
    if (isUnknown(value) || isSensitive(value)) return `/* ${value} */`;
    if (typeof value !== "object" || value === null) return `${value}`;

    const items: string[] = [];
    const isArray = Array.isArray(value);
    const entries = isArray ? value.entries() : Object.entries(value).sort(([a], [b]) => compareKeys(a, b));
    for (const [key, child] of entries) {
      if (remainingCount <= 0) {
        items.push(TRUNCATION_COMMENT);
        break;
      }
      items.push((isArray ? "" : `${formatValue(key, "")}: `) + formatValue(child, `${indent}  `));
    }
    const [open, close] = isArray ? "[]" : "{}";
    const inline = items.join(", ");
    if (indent.length + inline.length > MAX_INLINE_LENGTH || inline.includes("\n"))
      return `${open}\n${items.map((item) => `${indent}  ${item}`).join(",\n")}\n${indent}${close}`;
    return isArray || !inline ? open + inline + close : `{ ${inline} }`;
  }

  return formatValue(result, "");
}
