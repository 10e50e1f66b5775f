// A literal too large for a static type is evaluated directly, with no operand or ESTree node per element.
import { parseNumber } from "../../runtime/numbers/index.js";
import { setOwnProperty } from "../../runtime/support/records.js";
import type { Value } from "../../runtime/values/model.js";
import type { Expression, TemplateFor } from "./ast.js";

/** The maximum `size` of a static type. Shared children could otherwise make a type exponentially large. */
export const MAX_STATIC_TYPE_SIZE = 2000;

interface Literal {
  readonly value: Value;
  /** The size of its static type, in which a large literal counts as 1. */
  readonly typeSize: number;
  readonly isLarge?: true;
}

/** A longer number may exceed a limit, which the general lowering reports with a location. */
const MAX_NUMBER_LENGTH = 24;

/** Holds only nodes that are long enough to be large, so that nested ones are evaluated once. */
const cache = new WeakMap<Expression, Literal | undefined>();

const mayBeLarge = ({ start, end }: Expression): boolean => end - start > MAX_STATIC_TYPE_SIZE;

function evaluateNumber(text: string): Literal | undefined {
  if (text.length > MAX_NUMBER_LENGTH || /e[+-]?\d{3}/i.test(text)) return undefined;
  const value = parseNumber(text);
  return typeof value === "number" ? { value, typeSize: 1 } : undefined;
}

function evaluateContainer(node: Expression & { kind: "tuple" | "object" }): Literal | undefined {
  const value: Value[] | Record<string, Value> = node.kind === "tuple" ? [] : {};
  let typeSize = 1;
  for (const item of node.items) {
    const child = evaluateLiteral("kind" in item ? item : item.value);
    if (!child) return undefined;
    typeSize += child.typeSize;
    if (Array.isArray(value)) value.push(child.value);
    else if ("kind" in item || item.key.kind !== "literal" || typeof item.key.value !== "string") return undefined;
    else setOwnProperty(value, item.key.value, child.value);
  }
  return typeSize > MAX_STATIC_TYPE_SIZE ? { value, typeSize: 1, isLarge: true } : { value, typeSize };
}

function evaluateLiteral(node: Expression): Literal | undefined {
  switch (node.kind) {
    case "literal":
      return { value: node.value, typeSize: 1 };
    case "number":
      return evaluateNumber(node.text);
    case "unary": {
      const operand = node.operator === "-" && node.operand.kind === "number" && evaluateNumber(node.operand.text);
      return operand && operand.value !== 0 ? { value: -(operand.value as number), typeSize: 1 } : undefined;
    }
    case "tuple":
    case "object":
      return mayBeLarge(node)
        ? cache.getOrInsertComputed(node, () => evaluateContainer(node))
        : evaluateContainer(node);
    default:
      return undefined;
  }
}

/** The value of `node` if it is a tuple or object of JSON data that is too large for a static type. */
export function getLargeLiteral(node: Expression | TemplateFor): Value | undefined {
  if ((node.kind !== "tuple" && node.kind !== "object") || !mayBeLarge(node)) return undefined;
  const literal = evaluateLiteral(node);
  return literal?.isLarge && literal.value;
}
