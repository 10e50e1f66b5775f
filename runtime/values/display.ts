// Formats values and types as `terraform console` does.
import { isNumber, numberToString } from "../numbers/index.js";
import { consumeStringBudget } from "../support/budget.js";
import { getSortedKeys } from "../support/sort.js";
import { quoteAsGo } from "../support/strings.js";
import { BoxedValue, describeType, Marked, Unknown, type Type, type Value } from "./model.js";
import { isMappingKind, isPrimitiveType } from "./types.js";
import { enterNestedValue, EPHEMERAL, getElements, getEntries, getKind, SENSITIVE } from "./values.js";

const UNKNOWN_PLACEHOLDER = "(known after apply)";

/** Joins `lines` between `open` and `close`, each indented by `margin` plus `indent`. */
function formatBlock(open: string, lines: string[], close: string, margin: string, indent: string): string {
  if (lines.length === 0) return open + close;
  let text = open;
  for (const line of lines) {
    text += `\n${margin}${indent}${line}`;
    consumeStringBudget(margin.length + line.length);
  }
  return `${text}\n${margin}${close}`;
}

function formatNull(type: Type): string {
  if (isPrimitiveType(type)) return `to${type.kind}(null)`;
  if ("element" in type) return `to${type.kind}(null) /* of ${describeType(type.element)} */`;
  return type.kind === "any" ? "null" : `null /* ${type.kind} */`;
}

function formatString(text: string, margin: string): string {
  consumeStringBudget(text.length);
  if (!text.includes("\n")) return quoteAsGo(text);
  const lines = text.split("\n");
  consumeStringBudget(lines.length * (margin.length + 16));
  const usedDelimiters = new Set(lines.map((line) => /^\p{White_Space}*(EOT_*)\p{White_Space}*$/u.exec(line)?.[1]));
  let delimiter = "EOT";
  while (usedDelimiters.has(delimiter)) delimiter += "_";
  return [`${margin ? "<<-" : "<<"}${delimiter}`].concat(lines, delimiter).join(`\n${margin}`);
}

function formatEntries(entries: Readonly<Record<string, Value>>, depth: number): string[] {
  const keys = getSortedKeys(entries);
  const childDepth = enterNestedValue(keys.length, depth);
  return keys.map((key) => `${formatNestedValue(key, childDepth)} = ${formatNestedValue(entries[key], childDepth)}`);
}

function formatNestedValue(value: Value, depth: number): string {
  const margin = "  ".repeat(depth);
  if (typeof value === "string") return formatString(value, margin);
  if (typeof value === "boolean" || value === null) return `${value}`;
  if (isNumber(value)) return numberToString(value);
  if (value instanceof Marked) {
    if (value.value instanceof Unknown && !value.value.refinement.configuredAttributes) return UNKNOWN_PLACEHOLDER;
    return value.marks & SENSITIVE || !(value.marks & EPHEMERAL) ? "(sensitive value)" : "(ephemeral value)";
  }
  if (value instanceof Unknown) {
    const { configuredAttributes } = value.refinement;
    if (!configuredAttributes) return UNKNOWN_PLACEHOLDER;
    return formatBlock(
      "{",
      formatEntries(configuredAttributes, depth).concat(`# any other attribute: ${UNKNOWN_PLACEHOLDER}`),
      "}",
      margin,
      "  ",
    );
  }
  if (value instanceof BoxedValue && value.contents === null) return formatNull(value.type);
  const text = isMappingKind(getKind(value))
    ? formatBlock("{", formatEntries(getEntries(value), depth), "}", margin, "  ")
    : formatBlock("[", formatElements(getElements(value), depth), "]", margin, "  ");
  return value instanceof BoxedValue ? `to${value.type.kind}(${text})` : text;
}

function formatElements(items: Value[], depth: number): string[] {
  const childDepth = enterNestedValue(items.length, depth);
  return items.map((item) => `${formatNestedValue(item, childDepth)},`);
}

/** Formats `value`. For a resource, it lists the configured attributes. */
export function formatValue(value: Value): string {
  return formatNestedValue(value, 0);
}

/** Formats `type`, omitting the comma that Terraform prints after an element type. */
export function formatType(type: Type, depth = 0): string {
  const formatChild = (childType: Type): string => `${formatType(childType, enterNestedValue(0, depth))},`;
  const formatTypeBlock = (open: string, lines: string[], close: string): string =>
    formatBlock(open, lines, close, "    ".repeat(depth), "    ");
  if (type.kind === "tuple") return formatTypeBlock("tuple([", type.elements.map(formatChild), "])");
  if (type.kind === "object") {
    const lines = getSortedKeys(type.attributes).map((name) => `${name}: ${formatChild(type.attributes[name])}`);
    return formatTypeBlock("object({", lines, "})");
  }
  if (!("element" in type)) return describeType(type);
  const { kind, element } = type;
  const isStructure = element.kind === "object" || element.kind === "tuple";
  return isStructure
    ? formatTypeBlock(`${kind}(`, [formatType(element, enterNestedValue(0, depth))], ")")
    : `${kind}(${formatType(element, depth)})`;
}
