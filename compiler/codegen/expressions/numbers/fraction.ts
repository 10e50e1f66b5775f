// Evaluates a term over short decimals exactly, as a fraction of safe integers, in a helper function.
// runtime/numbers/fraction.ts has the operations and the correctness argument.
//
//   price * 1.19    →    fractionToDouble(priceUnits * 119, priceScale * 100)
import {
  addExactly,
  fractionToDouble,
  getCommonScale,
  getDecimalScale,
  getMaximum,
  getMinimum,
  scaleToInteger,
} from "../../../../runtime/numbers/index.js";
import * as b from "../../../js/builders.js";
import type { CompilationUnit } from "../../../js/unit.js";
import type { Operand } from "../../core/operand.js";
import { callMath, isDouble } from "./double-arithmetic.js";
import { callHelper, type HelperBody, type HelperDefinition } from "./helper.js";
import { getTermName, hasArithmetic, isLeaf, type Operation, type Term } from "./term.js";

/** An integer: a compile-time constant or a run-time expression. */
type IntegerTerm = number | b.JsExpression;

interface Fraction {
  readonly numerator: IntegerTerm;
  readonly denominator: IntegerTerm;
  /** Whether the denominator is a power of ten. */
  readonly isDecimal: boolean;
}

const toExpression = (integer: IntegerTerm): b.JsExpression =>
  typeof integer === "number" ? b.literal(integer) : integer;
const negateInteger = (integer: IntegerTerm): IntegerTerm =>
  typeof integer === "number" ? -integer : b.unary("-", integer);
const isPowerOfTen = (integer: IntegerTerm): boolean => typeof integer === "number" && /^10*$/.test(`${integer}`);

function multiplyIntegers(x: IntegerTerm, y: IntegerTerm): IntegerTerm {
  if (typeof x === "number" && typeof y === "number" && Number.isSafeInteger(x * y)) return x * y;
  return x === 1 ? y : y === 1 ? x : b.binary(toExpression(x), "*", toExpression(y));
}

/** Whether every constant in `term` is a short decimal, or was computed from short decimals. */
function hasShortDecimalConstants(term: Term): boolean {
  if (!isLeaf(term)) return term.operands.every(hasShortDecimalConstants);
  const { constant } = term.operand;
  if (term.sourceOperation) return hasShortDecimalConstants(term.sourceOperation);
  return (
    constant === undefined ||
    (typeof constant === "number" && Number.isFinite(constant) && getDecimalScale(constant) > 0)
  );
}

class FractionEmitter {
  readonly #variables = new Map<b.JsExpression, Fraction>();
  private readonly unit: CompilationUnit;

  constructor(private readonly body: HelperBody) {
    this.unit = body.unit;
  }

  #emitVariable(operand: Operand): Fraction {
    const parameter = this.body.parameters.get(operand.expression)!;
    if (isDouble(operand)) return { numerator: parameter, denominator: 1, isDecimal: true };
    const denominator = this.body.storeInTemporary(
      this.unit.callRuntime(getDecimalScale, parameter),
      `${parameter.name}Scale`,
    );
    const numerator = this.body.storeInTemporary(
      this.unit.callRuntime(scaleToInteger, parameter, denominator),
      `${parameter.name}Units`,
    );
    return { numerator, denominator, isDecimal: true };
  }

  emitTerm(term: Term): Fraction {
    if (isLeaf(term)) {
      if (term.sourceOperation) return this.emitTerm(term.sourceOperation);
      const { expression, constant } = term.operand;
      if (typeof constant === "number")
        return {
          numerator: scaleToInteger(constant, getDecimalScale(constant)),
          denominator: getDecimalScale(constant),
          isDecimal: true,
        };
      return this.#variables.getOrInsertComputed(expression, () => this.#emitVariable(term.operand));
    }
    const [first, ...rest] = term.operands.map((child) => this.emitTerm(child));
    if (term.operator === "negate") return { ...first, numerator: negateInteger(first.numerator) };
    if (term.operator === "abs") return { ...first, numerator: callMath("abs", toExpression(first.numerator)) };
    return rest.reduce((left, right) => this.#combine(term, left, right), first);
  }

  #storeInTemporary(integer: IntegerTerm, hint: string): IntegerTerm {
    return typeof integer === "number" ? integer : this.body.storeInTemporary(integer, hint);
  }

  #combine(operation: Operation, left: Fraction, right: Fraction): Fraction {
    const { operator } = operation;
    const isDecimal = left.isDecimal && right.isDecimal;
    if (operator === "*")
      return {
        numerator: multiplyIntegers(left.numerator, right.numerator),
        denominator: multiplyIntegers(left.denominator, right.denominator),
        isDecimal,
      };
    if (operator === "/") return this.#divide(left, right);

    const [leftDenominator, rightDenominator] = [left, right].map(({ denominator }) =>
      this.#storeInTemporary(denominator, "scale"),
    );
    let commonDenominator = multiplyIntegers(leftDenominator, rightDenominator);
    let factors = [rightDenominator, leftDenominator];
    if (leftDenominator === rightDenominator) [commonDenominator, factors] = [leftDenominator, [1, 1]];
    else if (isDecimal && typeof commonDenominator !== "number" && leftDenominator !== 1 && rightDenominator !== 1) {
      // One power of ten divides the other, so the larger is a common denominator.
      commonDenominator = this.#storeInTemporary(
        this.unit.callRuntime(getCommonScale, toExpression(leftDenominator), toExpression(rightDenominator)),
        "scale",
      );
      factors = [leftDenominator, rightDenominator].map((operand) =>
        b.binary(toExpression(commonDenominator), "/", toExpression(operand)),
      );
    }
    const step = operator === "min" ? getMinimum : operator === "max" ? getMaximum : addExactly;
    const second = multiplyIntegers(operator === "-" ? negateInteger(right.numerator) : right.numerator, factors[1]);
    const scaledNumerator = this.unit.callRuntime(
      step,
      toExpression(multiplyIntegers(left.numerator, factors[0])),
      toExpression(second),
    );
    return {
      numerator: this.#storeInTemporary(scaledNumerator, `${getTermName(operation)}Units`),
      denominator: commonDenominator,
      isDecimal,
    };
  }

  /** Keeps the denominator positive. A zero divisor yields 0/0. */
  #divide(left: Fraction, right: Fraction): Fraction {
    const divisor = this.#storeInTemporary(right.numerator, "divisor");
    const [sign, magnitude] =
      typeof divisor === "number"
        ? [Math.sign(divisor), Math.abs(divisor)]
        : [callMath("sign", divisor), callMath("abs", divisor)];
    return {
      numerator: multiplyIntegers(multiplyIntegers(left.numerator, right.denominator), sign),
      denominator: multiplyIntegers(left.denominator, magnitude),
      isDecimal: left.isDecimal && isPowerOfTen(magnitude),
    };
  }
}

function callWithFraction(
  unit: CompilationUnit,
  term: Term,
  helper: Pick<HelperDefinition, "namePrefix" | "leadingArgument" | "fallbackResult">,
  finish: (
    scaledNumerator: b.JsExpression,
    commonDenominator: b.JsExpression,
    leadingArgument: b.Identifier,
  ) => b.JsExpression,
): b.JsExpression | undefined {
  if (!hasArithmetic(term) || !hasShortDecimalConstants(term)) return undefined;
  return callHelper(unit, [term], {
    ...helper,
    createGuard: (parameter) => b.hasTypeof(parameter, "number"),
    emitBody(body, leadingArgument) {
      const { numerator, denominator } = new FractionEmitter(body).emitTerm(term);
      return finish(toExpression(numerator), toExpression(denominator), leadingArgument);
    },
  });
}

/** Returns an expression for the double nearest to `term`, or NaN if inconclusive. Undefined if it does not apply. */
export function emitNearestDouble(unit: CompilationUnit, term: Term): b.JsExpression | undefined {
  const helper = { namePrefix: "nearest", fallbackResult: b.global("NaN") };
  return callWithFraction(unit, term, helper, (scaledNumerator, commonDenominator) =>
    unit.callRuntime(fractionToDouble, scaledNumerator, commonDenominator),
  );
}

/** Returns an expression that tries to add `term` to `accumulator`, a `SumAccumulator`, and is true on success. */
export function emitAccumulation(
  unit: CompilationUnit,
  term: Term,
  accumulator: b.Identifier,
): b.JsExpression | undefined {
  const helper = { namePrefix: "add", leadingArgument: accumulator, fallbackResult: b.literal(false) };
  return callWithFraction(unit, term, helper, (scaledNumerator, commonDenominator, operand) =>
    b.methodCall(operand, "addFraction", scaledNumerator, commonDenominator),
  );
}
