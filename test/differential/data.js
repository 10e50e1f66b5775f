// Generates values of a type. The pools are small, so that key lookups and equality tests often succeed.
import { ANY, mapValues, NAMES, generateType } from "./types.js";

const COMMON_STRINGS = ["a", "b", "c", "a", "b", "", "1", "0", "2", "true", "false", "ab", "a,b", "Hello World"];
const EDGE_CASE_STRINGS = [
  ...["10", "9", "-1", "1.50", "1e3", "0x10", " 1", "-0", "Inf", "TRUE", "null", "A", "B", " a ", "a\n", "a\r\nb\n\n"],
  ...["é", "e\u0301", "\u0301", "ß", "İ", "ǆ", "😀", "～", "👨‍👩‍👧", "각", "\u1161", "\u212a", "\u00a0", "\u2028", "\t"],
  ...["__proto__", "constructor", "length", "toString", "<&>", '"', "\\", "`", "${a}", "%{a}", "$1", "%d", "/a/b.c/"],
];
const COMMON_NUMBERS = [0, 1, 2, 3, 0, 1, 2, -1, 5, 10];
const EDGE_CASE_NUMBERS = [
  0.1, 0.2, 0.3, 0.5, 1.5, -2.5, 1.15, 9, 100, 255, -7, 1e-7, 1e21, 4294967296, 9007199254740991,
];

export const generateString = (random) => random.pick(random.nextBoolean(0.75) ? COMMON_STRINGS : EDGE_CASE_STRINGS);
export const generateKey = (random) => (random.nextBoolean(0.85) ? random.pick(NAMES) : generateString(random));

export function generateData(random, type, nullRate) {
  if (random.nextBoolean(nullRate)) return null;
  const part = (partType) => generateData(random, partType, nullRate);
  const generateArray = (generateItem) => random.generateArray(random.nextBoolean(0.85) ? 1 : 0, 3, generateItem);
  switch (type.kind) {
    case "any":
      return part(generateType(random, 1));
    case "string":
      return generateString(random);
    case "number":
      return random.pick(random.nextBoolean(0.7) ? COMMON_NUMBERS : EDGE_CASE_NUMBERS);
    case "bool":
      return random.nextBoolean(0.5);
    case "list":
    case "set":
      return generateArray(() => part(type.element));
    case "map": {
      const keys = generateArray((index) => (random.nextBoolean(0.7) ? NAMES[index] : generateKey(random)));
      // With one key in two normal forms, the iteration order of a Go map would select the value.
      const distinct = new Map(keys.map((key) => [key.normalize(), key]));
      return Object.fromEntries([...distinct.values()].map((key) => [key, part(type.element)]));
    }
    default:
      return mapValues(type.parts, part);
  }
}

/** Returns `type` with some `any` and `optional` parts, and a variant of `data` that converts to it. */
export function relaxConstraint(random, type, data) {
  const relaxType = (part) => {
    if (random.nextBoolean(0.15)) return ANY;
    if (part.element) return { ...part, element: relaxType(part.element) };
    if (!part.parts) return part;
    const names = part.kind === "object" ? Object.keys(part.parts).filter(() => random.nextBoolean(0.5)) : [];
    const defaultOf = (name) =>
      random.nextBoolean(0.5) ? formatLiteral(generateData(random, part.parts[name], 0)) : "";
    const optional = Object.fromEntries(names.map((name) => [name, defaultOf(name)]));
    return { ...part, parts: mapValues(part.parts, relaxType), optional };
  };
  const varyInput = (part, value) => {
    if (value === null || part.kind === "any") return value;
    if (typeof value !== "object") return random.nextBoolean(0.3) ? `${value}` : value;
    const parts = mapValues(value, (item, key) => varyInput(part.element ?? part.parts[key], item));
    for (const name of Object.keys(part.optional ?? {})) if (random.nextBoolean(0.4)) delete parts[name];
    return parts;
  };
  const constraint = relaxType(type);
  return { type: constraint, value: varyInput(constraint, data) };
}

export const escapeTemplateText = (text) =>
  JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\(.)/g, (escape, letter) => ({ b: "\\u0008", f: "\\u000c" })[letter] ?? escape)
    .replace(/[$%](?=[$%]*\{)|[$%]$/g, (sign) => (sign === "$" ? "\\u0024" : "\\u0025"));

export function formatLiteral(value) {
  if (typeof value === "string") return `"${escapeTemplateText(value)}"`;
  if (typeof value !== "object" || value === null) return `${value}`;
  if (Array.isArray(value)) return `[${value.map(formatLiteral).join(", ")}]`;
  const entry = ([key, item]) => `${NAMES.includes(key) ? key : formatLiteral(key)} = ${formatLiteral(item)}`;
  return `{${Object.entries(value).map(entry).join(", ")}}`;
}
