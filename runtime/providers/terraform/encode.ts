// Prints values as HCL, in the layout of `terraform fmt`.
import { createArgumentFailure, defineFunction } from "../../functions/core/define.js";
import { isNumber, numberToString } from "../../numbers/index.js";
import { consumeStringBudget } from "../../support/budget.js";
import { countGraphemes } from "../../support/graphemes.js";
import { getSortedKeys } from "../../support/sort.js";
import { isIdentifier, normalizeString, replaceEach } from "../../support/strings.js";
import type { Value } from "../../values/model.js";
import { anyType, isMappingKind, stringType } from "../../values/types.js";
import { enterNestedValue, getElements, getEntries, getKind, isNull } from "../../values/values.js";

interface Line {
  /** The name of the attribute that the line assigns. */
  readonly key?: string;
  text: string;
  /** The number of brackets that the line opens, minus the number that it closes. */
  bracketCount: number;
}

const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\" };

function escapeCharacter(character: string): string {
  if (character === "$" || character === "%") return character + character;
  const digits = character.codePointAt(0)!.toString(16);
  return (
    SHORT_ESCAPES[character] ?? (digits.length > 4 ? `\\U${digits.padStart(8, "0")}` : `\\u${digits.padStart(4, "0")}`)
  );
}

const quoteString = (text: string): string =>
  `"${replaceEach(text, /["\\]|[$%](?=\{)|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, escapeCharacter)}"`;

function appendText(lines: Line[], text: string, bracketCount = 0): void {
  consumeStringBudget(text.length);
  lines.at(-1)!.text += text;
  lines.at(-1)!.bracketCount += bracketCount;
}

function appendAttributes(lines: Line[], attributes: Record<string, Value>, depth: number): void {
  for (const name of getSortedKeys(attributes)) {
    lines.push({ key: isIdentifier(name) ? name : quoteString(name), text: "", bracketCount: 0 });
    appendValue(lines, attributes[name], enterNestedValue(1, depth));
  }
}

function appendValue(lines: Line[], value: Value, depth: number): void {
  if (isNull(value)) return appendText(lines, "null");
  if (typeof value === "string") return appendText(lines, quoteString(value));
  if (typeof value === "boolean") return appendText(lines, `${value}`);
  if (isNumber(value)) return appendText(lines, numberToString(value));
  if (isMappingKind(getKind(value))) {
    const lineCount = lines.length;
    appendText(lines, "{", 1);
    appendAttributes(lines, getEntries(value), depth);
    if (lines.length > lineCount) lines.push({ text: "", bracketCount: 0 });
    return appendText(lines, "}", -1);
  }
  appendText(lines, "[", 1);
  for (const [index, element] of getElements(value).entries()) {
    if (index > 0) appendText(lines, ", ");
    appendValue(lines, element, enterNestedValue(1, depth));
  }
  appendText(lines, "]", -1);
}

/** Returns the width of each line's key. Consecutive assignments that each fit on one line share the largest. */
function getKeyWidths(lines: readonly Line[]): { width: number }[] {
  let group = { width: 0 };
  return lines.map(({ key, bracketCount }) => {
    if (key === undefined || bracketCount !== 0) {
      group = { width: 0 };
      return { width: 0 };
    }
    group.width = Math.max(group.width, countGraphemes(key));
    return group;
  });
}

/** A line that opens any number of brackets adds one level of indentation, until all of them are closed. */
function formatLines(lines: readonly Line[]): string[] {
  const widths = getKeyWidths(lines);
  const levels: number[] = [];
  return lines.map(({ key, text, bracketCount }, index) => {
    let closedCount = -bracketCount;
    while (closedCount > 0) closedCount -= levels.pop()!;
    if (bracketCount < 0 && closedCount < 0) levels.push(-closedCount);
    const assignment = key && `${key}${" ".repeat(Math.max(0, widths[index].width - countGraphemes(key)))} = `;
    const prefix = "  ".repeat(levels.length) + (assignment ?? "");
    consumeStringBudget(prefix.length);
    if (bracketCount > 0) levels.push(bracketCount);
    return normalizeString(prefix + text);
  });
}

export const encodeExpr = /* @__PURE__ */ defineFunction(
  {
    name: "provider::terraform::encode_expr",
    parameters: [{ name: "value", type: anyType }],
    returns: stringType,
    infallible: true,
  },
  (value) => {
    const lines = [{ text: "", bracketCount: 0 }];
    appendValue(lines, value, 0);
    return formatLines(lines).join("\n");
  },
);

export const encodeTfvars = /* @__PURE__ */ defineFunction(
  { name: "provider::terraform::encode_tfvars", parameters: [{ name: "value", type: anyType }], returns: stringType },
  (value) => {
    if (!isMappingKind(getKind(value))) return createArgumentFailure(0, "an object or a map is required");
    const variables = getEntries(value);
    if (!Object.keys(variables).every(isIdentifier))
      return createArgumentFailure(0, "each key must be an identifier, since it is the name of a variable");
    const lines: Line[] = [];
    appendAttributes(lines, variables, 0);
    return formatLines(lines)
      .map((line) => `${line}\n`)
      .join("");
  },
);
