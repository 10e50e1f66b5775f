// Emits a term with JavaScript's operators, and the guards under which they are exact: mostly, that every intermediate
// result is a safe integer. The engine eliminates such guards where it has seen only small integers.
//
//   a + b    →    a + b, if isSafeInteger(a) && isSafeInteger(b) && isSafeInteger(a + b)
import { getMaximum, getMinimum } from "../../../../runtime/numbers/index.js";
import * as b from "../../../js/builders.js";
import type { CompilationUnit } from "../../../js/unit.js";
import type { Operand } from "../../core/operand.js";
import { isLeaf, type Operation, type Term } from "./term.js";

/**
 * The requirement on the emitted double.
 * - "integer": exact, and a safe integer.
 * - "factor": the same, but the guard is on the enclosing product instead.
 * - "exact": exact.
 * - "nearest": the nearest double, which is an integer only if the exact value is.
 */
export type PrecisionRequirement = "integer" | "factor" | "exact" | "nearest";

export interface DoubleExpression {
  readonly expression: b.JsExpression;
  /** As in `StaticType`. These bounds hold whether or not the guards pass. */
  readonly maxMagnitude?: number;
  readonly isCount?: boolean;
  /** For a quotient of integers: the bounds of its floor and its ceiling, if the guards pass. */
  readonly roundedRange?: IntegerRange;
}

type IntegerRange = Pick<DoubleExpression, "maxMagnitude" | "isCount">;

export const callMath = (name: string, ...values: b.JsExpression[]): b.JsExpression =>
  b.methodCall(b.global("Math"), name, ...values);

/** Whether an operand is statically known to be a JavaScript number. */
export const isDouble = ({ staticType, constant }: Operand): boolean =>
  typeof constant === "number" || (staticType.kind === "number" && staticType.maxMagnitude !== undefined);

function getIntegerRange({ staticType, constant }: Operand): IntegerRange {
  if (constant === undefined) return staticType.kind === "number" && !staticType.nullable ? staticType : {};
  if (!Number.isSafeInteger(constant)) return {};
  return { maxMagnitude: Math.abs(constant as number), isCount: 1 / (constant as number) > 0 };
}

/** Emits terms in double arithmetic, and collects the guards that must pass first. */
export class DoubleArithmeticEmitter {
  /** Whether an emitted expression is rounded to the nearest double. */
  isRounded = false;
  readonly #guards: b.JsExpression[] = [];
  readonly #guardedExpressions = new Map<b.JsExpression, PrecisionRequirement>();

  constructor(
    private readonly unit: CompilationUnit,
    /** Whether to emit an exact division, guarded by a test that the quotient is an integer. */
    private readonly triesQuotients: boolean,
  ) {}

  /** The conjunction of all guards, or undefined if there are none. */
  get getGuard(): b.JsExpression | undefined {
    return this.#guards.length > 0 ? this.#guards.reduce((all, test) => b.logical(all, "&&", test)) : undefined;
  }

  addGuard(test: b.JsExpression): void {
    this.#guards.push(test);
  }

  addIntegerGuard(expression: b.JsExpression): void {
    const isSafeInteger = this.unit.defineTopLevel("isSafeInteger", "isSafeInteger", () =>
      b.member(b.global("Number"), "isSafeInteger"),
    );
    if (this.#guardedExpressions.get(expression) !== "integer") this.addGuard(b.call(isSafeInteger, expression));
    this.#guardedExpressions.set(expression, "integer");
  }

  /** Returns undefined if the guards could never pass. */
  emitTerm(term: Term, requirement: PrecisionRequirement): DoubleExpression | undefined {
    if (isLeaf(term)) return this.#emitLeaf(term.operand, requirement);
    const { operator } = term;
    if (operator === "+" || operator === "-" || operator === "*" || operator === "/")
      return this.#emitArithmetic(operator, term.operands, requirement);
    return this.#emitSelection(term, requirement === "factor" ? "integer" : requirement);
  }

  emitTerms(terms: readonly Term[], requirement: PrecisionRequirement): DoubleExpression[] | undefined {
    const operands = terms.map((term) => this.emitTerm(term, requirement));
    return operands.includes(undefined) ? undefined : (operands as DoubleExpression[]);
  }

  #emitLeaf(operand: Operand, requirement: PrecisionRequirement): DoubleExpression | undefined {
    const { expression, constant } = operand;
    const { maxMagnitude, isCount } = getIntegerRange(operand);
    if (maxMagnitude !== undefined) return { expression, maxMagnitude, isCount };
    const mustBeInteger = requirement === "integer" || requirement === "factor";
    if (constant !== undefined) return typeof constant === "number" && !mustBeInteger ? { expression } : undefined;
    if (mustBeInteger) this.addIntegerGuard(expression);
    else if (!this.#guardedExpressions.has(expression)) {
      this.addGuard(b.hasTypeof(expression, "number"));
      this.#guardedExpressions.set(expression, requirement);
    }
    return { expression };
  }

  #emitArithmetic(
    operator: "+" | "-" | "*" | "/",
    terms: readonly Term[],
    requirement: PrecisionRequirement,
  ): DoubleExpression | undefined {
    const scaled = operator === "*" && requirement === "nearest" ? this.#emitDyadicProduct(terms) : undefined;
    if (scaled) return scaled;
    const operands = this.emitTerms(terms, operator === "*" ? "factor" : "integer");
    if (!operands) return undefined;
    const [left, right] = operands;
    const expression = b.binary(left.expression, operator, right.expression);
    if (operator === "/" && requirement === "nearest") {
      this.isRounded = true;
      if (right.expression.type !== "Literal" || right.expression.value === 0)
        this.addGuard(b.binary(right.expression, "!==", b.literal(0)));
      return { expression, roundedRange: { maxMagnitude: left.maxMagnitude, isCount: left.isCount && right.isCount } };
    }
    if (operator === "/" && !this.triesQuotients) return undefined;
    const [x, y] = operands.map((operand) => operand.maxMagnitude ?? NaN);
    const maxMagnitude = operator === "/" ? NaN : operator === "*" ? x * y : x + y;
    if (Number.isSafeInteger(maxMagnitude))
      return { expression, maxMagnitude, isCount: operator !== "-" && left.isCount && right.isCount };
    if (requirement !== "factor" || operator !== "*") this.addIntegerGuard(expression);
    return { expression };
  }

  /** The product of an integer and a dyadic constant such as 1.5 or 0.25 is exact, in doubles and in Terraform. */
  #emitDyadicProduct(terms: readonly Term[]): DoubleExpression | undefined {
    const constants = terms.map((term) => (isLeaf(term) ? term.operand.constant : undefined));
    const side = constants.findIndex((n) => typeof n === "number" && Math.abs(n) < 1e6 && n % 1 && (n * 16) % 1 === 0);
    const integer = side >= 0 && this.emitTerm(terms[1 - side], "integer");
    if (!integer) return undefined;
    const expression = b.binary(integer.expression, "*", b.literal(constants[side] as number));
    this.addGuard(b.binary(callMath("abs", expression), "<", b.literal(1e10)));
    return { expression };
  }

  /** Emits `negate`, `abs`, `min` or `max`, which return one of their operands up to sign, and so never round. */
  #emitSelection(
    { operator, operands: terms }: Operation,
    requirement: PrecisionRequirement,
  ): DoubleExpression | undefined {
    const operands = this.emitTerms(terms, requirement);
    if (!operands) return undefined;
    const expressions = operands.map((operand) => operand.expression);
    const expression =
      operator === "negate"
        ? b.unary("-", expressions[0])
        : operator === "abs"
          ? callMath("abs", expressions[0])
          : expressions.reduce((best, next) =>
              this.unit.callRuntime(operator === "min" ? getMinimum : getMaximum, best, next),
            );
    const maxMagnitude = Math.max(...operands.map((operand) => operand.maxMagnitude ?? NaN));
    if (Number.isNaN(maxMagnitude)) return { expression };
    return {
      expression,
      maxMagnitude,
      isCount: operator === "abs" || (operator !== "negate" && operands.every((p) => p.isCount)),
    };
  }
}
