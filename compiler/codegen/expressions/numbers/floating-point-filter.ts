// A floating-point filter: evaluates a term in doubles together with an error bound, and yields NaN if the bound is too
// large to decide a comparison or rounding. See runtime/numbers/floating-point-filter.ts.
//
//   a * b < c    →    filterSign(a * b - c, Math.abs(a * b) + Math.abs(c)) < 0
import {
  filterRounding,
  filterSign,
  isUnderflowSafe,
  toFloat64,
  type HclNumber,
} from "../../../../runtime/numbers/index.js";
import { estimateScaledNumber } from "../../../../runtime/numbers/scaled-rounding.js";
import * as b from "../../../js/builders.js";
import type { CompilationUnit } from "../../../js/unit.js";
import { callMath } from "./double-arithmetic.js";
import { callHelper, type HelperBody } from "./helper.js";
import { getTermName, hasArithmetic, isLeaf, type Term } from "./term.js";

interface Approximation {
  readonly value: b.JsExpression;
  /**
   * The magnitude that the rounding error is proportional to. Absent if no cancellation is possible: it is then
   * `|value|`.
   */
  readonly errorScale?: b.JsExpression;
}

function isInRange(term: Term): boolean {
  if (!isLeaf(term)) return term.operands.every(isInRange);
  const constant = term.operand.constant as HclNumber | undefined;
  return constant === undefined || constant === 0 || Math.abs(Math.log10(Math.abs(toFloat64(constant)))) < 16;
}

const getErrorScale = ({ value, errorScale }: Approximation): b.JsExpression =>
  errorScale ?? (value.type === "Literal" ? value : callMath("abs", value));

function emitApproximation(body: HelperBody, term: Term): Approximation {
  if (isLeaf(term)) {
    const { expression, constant } = term.operand;
    return {
      value: constant === undefined ? body.parameters.get(expression)! : b.literal(toFloat64(constant as HclNumber)),
    };
  }
  const { operator } = term;
  const operands = term.operands.map((child) => emitApproximation(body, child));
  const [left, right] = operands;
  const mayHaveCancelled = operands.some(({ errorScale }) => errorScale);
  const store = (expression: b.JsExpression): b.JsExpression => body.storeInTemporary(expression, getTermName(term));
  const combineErrorScales = (combiner: "+" | "*"): b.JsExpression =>
    operands.map(getErrorScale).reduce((all, size) => b.binary(all, combiner, size));
  switch (operator) {
    case "negate":
      return { ...left, value: b.unary("-", left.value) };
    case "abs":
      return { ...left, value: callMath("abs", left.value) };
    case "min":
    case "max":
      return {
        value: store(callMath(operator, ...operands.map(({ value }) => value))),
        errorScale: combineErrorScales("+"),
      };
    case "+":
    case "-":
      return { value: store(b.binary(left.value, operator, right.value)), errorScale: combineErrorScales("+") };
    case "*":
      return {
        value: store(b.binary(left.value, "*", right.value)),
        errorScale: mayHaveCancelled ? combineErrorScales("*") : undefined,
      };
    case "/": {
      if (!right.errorScale) {
        const errorScale = left.errorScale && b.binary(left.errorScale, "/", getErrorScale(right));
        return { value: store(b.binary(left.value, "/", right.value)), errorScale };
      }
      const divisorErrorScale = body.storeInTemporary(right.errorScale, "divisorErrorScale");
      const divisor = body.storeInTemporary(
        body.unit.callRuntime(filterSign, right.value, divisorErrorScale),
        "divisor",
      );
      const growth = b.binary(divisorErrorScale, "/", callMath("abs", divisor));
      const size = b.binary(b.binary(getErrorScale(left), "/", callMath("abs", divisor)), "*", growth);
      return { value: store(b.binary(left.value, "/", divisor)), errorScale: size };
    }
  }
}

function emitFilterCall(
  unit: CompilationUnit,
  namePrefix: string,
  terms: readonly Term[],
  finish: (all: Approximation[]) => b.JsExpression,
): b.JsExpression | undefined {
  if (!terms.some(hasArithmetic) || !terms.every(isInRange)) return undefined;
  return callHelper(unit, terms, {
    namePrefix,
    createGuard: (parameter) => unit.callRuntime(isUnderflowSafe, parameter),
    fallbackResult: b.global("NaN"),
    emitBody: (body) => finish(terms.map((term) => emitApproximation(body, term))),
  });
}

/**
 * Returns an expression with the sign of `terms[0] - terms[1]`, or NaN if that is inconclusive. Undefined if the filter
 * does not apply.
 */
export function emitSignFilter(unit: CompilationUnit, terms: readonly Term[]): b.JsExpression | undefined {
  return emitFilterCall(unit, "compare", terms, ([left, right]) =>
    unit.callRuntime(
      filterSign,
      b.binary(left.value, "-", right.value),
      b.binary(getErrorScale(left), "+", getErrorScale(right)),
    ),
  );
}

function isScaleFactor(term: Term): boolean {
  const constant = isLeaf(term) && term.operand.constant;
  return typeof constant === "number" && Number.isInteger(constant) && constant > 0 && constant < 2 ** 24;
}

/** Like `emitSignFilter`, for a double that has the same floor and ceiling as `term`. */
export function emitRoundingFilter(unit: CompilationUnit, term: Term): b.JsExpression | undefined {
  if (!isLeaf(term) && term.operator === "*" && term.operands.every(isLeaf) && term.operands.some(isScaleFactor)) {
    const operands = isScaleFactor(term.operands[1]) ? term.operands : term.operands.toReversed();
    const [number, factor] = operands.map(({ operand }) => operand.expression);
    const estimate = unit.callRuntime(estimateScaledNumber, number, factor);
    return b.conditional(b.hasTypeof(number, "number"), estimate, b.global("NaN"));
  }
  return emitFilterCall(unit, "estimate", [term], ([approximation]) =>
    unit.callRuntime(filterRounding, approximation.value, getErrorScale(approximation)),
  );
}
