// Semantic actions that build expression nodes. Chains are built iteratively, so their length uses no stack.
import { normalizeString } from "../../runtime/support/strings.js";
import * as errors from "../diagnostics/messages/syntax.js";
import type { BinaryOperator, Expression, For, NumberLiteral } from "./ast.js";
import type { ParseState } from "./state.js";

// prettier-ignore
const PRECEDENCE: Record<BinaryOperator, number> = {
  "||": 1,
  "&&": 2,
  "==": 3, "!=": 3,
  "<": 4, "<=": 4, ">": 4, ">=": 4,
  "+": 5, "-": 5,
  "*": 6, "/": 6, "%": 6,
};

/** Precedence climbing. It recurses once for each level of precedence, never for each operator. */
export function buildBinaryExpression(
  state: ParseState,
  first: Expression,
  rest: readonly [BinaryOperator, Expression][],
): Expression {
  let nextIndex = 0;
  function extendLeftOperand(left: Expression, minPrecedence: number): Expression {
    while (nextIndex < rest.length && PRECEDENCE[rest[nextIndex][0]] > minPrecedence) {
      const [operator, operand] = rest[nextIndex++];
      const right = extendLeftOperand(operand, PRECEDENCE[operator]);
      left = state.createNode("binary", left.start, right.end, { operator, left, right });
    }
    return left;
  }
  return extendLeftOperand(first, 0);
}

type Step = { start: number; end: number } & (
  | { kind: "attribute"; name: string }
  | { kind: "index"; key: Expression }
  | { kind: "splat" }
  | { kind: "legacySplat"; steps: readonly Step[] }
);

/** Applies `steps` to `term`. `[*]` covers all following steps, and `.*` only the dotted ones in its own `steps`. */
export function applySteps(state: ParseState, term: Expression, steps: readonly Step[]): Expression {
  const splatTargets: Expression[] = [];
  let target = term;
  for (const step of steps) {
    const { start: stepStart, end } = step;
    if (step.kind === "attribute") {
      target = state.createNode("attribute", target.start, end, { target, name: step.name, stepStart });
    } else if (step.kind === "index") {
      target = state.createNode("index", target.start, end, { target, key: step.key, stepStart });
    } else if (step.kind === "legacySplat") {
      target = buildSplat(
        state,
        target,
        applySteps(state, state.createNode("splatItem", stepStart, end, {}), step.steps),
      );
    } else {
      state.enterNesting(stepStart + 1);
      splatTargets.push(target);
      target = state.createNode("splatItem", stepStart, end, {});
    }
  }
  while (splatTargets.length > 0) {
    state.leaveNesting();
    target = buildSplat(state, splatTargets.pop()!, target);
  }
  return target;
}

function buildSplat(state: ParseState, target: Expression, each: Expression): Expression {
  return state.createNode("splat", target.start, each.end, { target, each });
}

/** A dot with no identifier after it. `digits` is the number that starts at `keyStart`, if any. */
interface DottedKey {
  start: number;
  keyStart: number;
  digits: string | null;
}

/** `x.0`. An error's span begins at `errorStart`: inside a legacy splat, Terraform starts it at the star. */
export function buildLegacyIndex(
  state: ParseState,
  { start, keyStart, digits }: DottedKey,
  errorStart = keyStart,
): Step {
  if (!digits) state.throwAtToken(keyStart, errors.createAttributeNameError, errorStart);
  if (digits.includes(".")) state.throwAtToken(keyStart, errors.CHAINED_LEGACY_INDEX, errorStart);
  return { kind: "index", start, end: keyStart + digits.length, key: buildNumberLiteral(state, keyStart, digits) };
}

export function buildNumberLiteral(state: ParseState, start: number, text: string): NumberLiteral {
  const end = start + text.length;
  const [, mantissa, exponent = 0] = /^(\d+(?:\.\d*)?)(?:e([+-]?\d+))?$/i.exec(text) ?? [];
  // Terraform stores the exponent in 32 bits, and parses it into 64 bits even if the mantissa is zero.
  if (!mantissa || (exponent && Math.abs(+exponent) >= (/[1-9]/.test(mantissa) ? 2 ** 31 : 2 ** 63))) {
    state.throwAtSpan(start, end, errors.INVALID_NUMBER);
  }
  return state.createNode("number", start, end, { text });
}

export function buildNameOrKeyword(state: ParseState, start: number, name: string): Expression {
  const end = start + name.length;
  if (name === "null") return state.createNode("literal", start, end, { value: null });
  if (name === "true" || name === "false") return state.createNode("literal", start, end, { value: name === "true" });
  return state.createNode("variable", start, end, { name });
}

/** Converts a bare identifier in key position to a string literal, `null`, `true` and `false` included. */
export function normalizeObjectKey(state: ParseState, key: Expression): Expression {
  if (key.kind === "variable")
    return state.createNode("literal", key.start, key.end, { value: normalizeString(key.name) });
  if (key.kind !== "literal" || typeof key.value === "string") return key;
  return state.createNode("literal", key.start, key.end, { value: String(key.value) });
}

export type LoopHeader = Pick<For, "keyName" | "valueName" | "collection">;

/** `loop : first => second ... if condition` */
interface ForClauses {
  loop: LoopHeader;
  first: Expression;
  second: Expression | null;
  ellipsis: number | null;
  condition: Expression | null;
}

export function buildForExpression(state: ParseState, start: number, end: number, clauses: ForClauses): For {
  const { loop, first, second, ellipsis, condition } = clauses;
  if (state.file.text[start] === "{") {
    if (!second) state.throwAtSpan(first.start, first.end, errors.MISSING_FOR_KEY);
  } else if (second) state.throwAtSpan(first.start, first.end, errors.KEY_IN_TUPLE_FOR);
  else if (ellipsis !== null) state.throwAtToken(ellipsis, errors.GROUPING_IN_TUPLE_FOR);
  return state.createNode("for", start, end, {
    ...loop,
    key: second ? first : undefined,
    value: second ?? first,
    condition: condition ?? undefined,
    groups: ellipsis !== null,
  });
}
