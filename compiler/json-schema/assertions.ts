// Creates the assertion for each kind of condition. Each function returns undefined if no keyword is exact.
import { getChildren, parsePattern, type Node } from "../../runtime/functions/regex/syntax.js";
import { translatePattern } from "../../runtime/functions/regex/translate.js";
import type { Type } from "../../runtime/values/model.js";
import type { Assertion } from "./keywords.js";

export type Primitive = string | number | boolean;

const BOUNDS = {
  ">=": ["minimum", (value: number, bound: number) => value >= bound],
  "<=": ["maximum", (value: number, bound: number) => value <= bound],
  ">": ["exclusiveMinimum", (value: number, bound: number) => value > bound],
  "<": ["exclusiveMaximum", (value: number, bound: number) => value < bound],
} as const;

export type Comparison = keyof typeof BOUNDS | "==" | "!=";

const isPrimitiveType = ({ kind }: Type): boolean => kind === "string" || kind === "number" || kind === "bool";

export function createEnumAssertion(type: Type, values: readonly (Primitive | undefined)[]): Assertion | undefined {
  const hostType = type.kind === "bool" ? "boolean" : type.kind;
  if (values.length === 0 || !isPrimitiveType(type) || values.some((value) => typeof value !== hostType))
    return undefined;
  const members = new Set(values as Primitive[]);
  return { keywords: { enum: [...members] }, test: (value) => members.has(value as Primitive) };
}

export function createBoundAssertion(type: Type, operator: keyof typeof BOUNDS, bound: number): Assertion | undefined {
  const [keyword, compare] = BOUNDS[operator];
  return type.kind === "number"
    ? { keywords: { [keyword]: bound }, test: (value) => compare(value as number, bound) }
    : undefined;
}

/** Returns the suffix of the `min` and `max` keywords that bound the length of a value of `type`. */
function getLengthKeyword(type: Type): string | undefined {
  // Distinct objects can convert to one element, so `uniqueItems` determines only the length of a set of primitives.
  if (type.kind === "list" || (type.kind === "set" && isPrimitiveType(type.element))) return "Items";
  return type.kind === "map" ? "Properties" : type.kind === "string" ? "Length" : undefined;
}

export function createLengthAssertion(type: Type, operator: Comparison, bound: number): Assertion | undefined {
  const suffix = getLengthKeyword(type);
  if (!suffix || !Number.isInteger(bound) || (operator === "!=" && bound !== 0)) return undefined;
  const min = { ">=": bound, "==": bound, ">": bound + 1, "!=": 1, "<=": 0, "<": 0 }[operator];
  const max = { "<=": bound, "==": bound, "<": bound - 1, "!=": Infinity, ">=": Infinity, ">": Infinity }[operator];
  if (max < 0) return undefined;
  return {
    keywords: { ...(min > 0 && { [`min${suffix}`]: min }), ...(max < Infinity && { [`max${suffix}`]: max }) },
    test(value) {
      const { length } = typeof value === "string" ? value : Object.keys(value as object);
      return length >= min && length <= max;
    },
    countsGraphemes: type.kind === "string" && (min > 1 || (max > 0 && max < Infinity)),
  };
}

/** Tests whether `root` spans the whole string, and admits only printable ASCII. */
function matchesOnlyAscii(root: Node): boolean {
  const isAscii = (node: Node): boolean =>
    node.kind === "set"
      ? node.codes.every(([low, high]) => low >= 0x20 && high < 0x7f)
      : getChildren(node).every(isAscii);
  const isAnchor = (node: Node | undefined, anchor: string): boolean =>
    node?.kind === "anchor" && node.anchor === anchor;
  return (
    root.kind === "sequence" && isAnchor(root.children[0], "^") && isAnchor(root.children.at(-1), "$") && isAscii(root)
  );
}

/** `pattern` is in RE2 syntax. It must have a linear-time translation, since a form has no limit on backtracking. */
export function createPatternAssertion(type: Type, pattern: string): Assertion | undefined {
  const search = type.kind === "string" ? translatePattern(pattern).linear?.[0] : undefined;
  if (!search) return undefined;
  return {
    keywords: { pattern: search.source },
    test: (value) => (value as string).search(search) >= 0,
    hasSimpleGraphemes: matchesOnlyAscii(parsePattern(pattern)!),
  };
}

export function createUnionAssertion(type: Type, left: Assertion, right: Assertion): Assertion | undefined {
  if (left.countsGraphemes || right.countsGraphemes) return undefined;
  if (left.keywords.enum && right.keywords.enum)
    return createEnumAssertion(type, [...left.keywords.enum, ...right.keywords.enum] as Primitive[]);
  return {
    keywords: { anyOf: [left, right].flatMap(({ keywords }) => keywords.anyOf ?? keywords) },
    test: (value) => left.test(value) || right.test(value),
  };
}
