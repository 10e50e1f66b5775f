// Lowers the consumers of a term: its exact value, host value, rounding, remainder and comparison. Each has up to three
// tiers, tried in order at run time:
//
// 1. Guarded double arithmetic (double-arithmetic.ts).
// 2. An estimate that is NaN if inconclusive (fraction.ts, floating-point-filter.ts).
// 3. Arbitrary-precision runtime calls (generic.ts).
import { toHostNumber } from "../../../../runtime/numbers/index.js";
import * as b from "../../../js/builders.js";
import type { Binary } from "../../../syntax/ast.js";
import {
  LOW_PRECISION_FRACTION,
  mayBeUnknownOrMarked,
  NEEDS_HOST_CONVERSION,
  type StaticType,
} from "../../../types/static-type.js";
import type { Context } from "../../core/context.js";
import { createSilentHandler } from "../../core/failure-handler.js";
import { isConstant, type Operand } from "../../core/operand.js";
import { callMath, DoubleArithmeticEmitter, type DoubleExpression } from "./double-arithmetic.js";
import { emitRoundingFilter, emitSignFilter } from "./floating-point-filter.js";
import { emitNearestDouble } from "./fraction.js";
import { lowerGenericArithmetic, lowerGenericComparison } from "./generic.js";
import { getTermName, isLeaf, lowerGenericTerm, RESULT_NAMES, type Term } from "./term.js";

/** A double that determines the result unless it is NaN. */
interface Estimate {
  readonly expression: b.JsExpression;
  readonly hint: string;
  createResult(estimate: b.Identifier): b.JsExpression;
}

interface EvaluationTiers {
  readonly hint: string;
  readonly emitter: DoubleArithmeticEmitter;
  readonly fastPath: DoubleExpression | undefined;
  readonly estimate?: Estimate;
  lowerGeneric(context: Context): Operand;
}

/** Emits the run-time selection of a tier, as one conditional expression if possible. */
function emitTiers(context: Context, { hint, emitter, fastPath, estimate, lowerGeneric }: EvaluationTiers): Operand {
  const slowPath = context.createNested();
  const { expression: genericResult, staticType } = lowerGeneric(slowPath);
  const expression = b.toSingleExpression(slowPath.statements, genericResult);
  if (fastPath && expression && !estimate)
    return {
      expression: context.declare(hint, b.conditional(emitter.getGuard!, fastPath.expression, expression)),
      staticType,
    };

  const result = context.declare(hint);
  let statements = b.appendAssignment(slowPath.statements, result, genericResult);
  if (estimate) {
    const estimateVariable = b.variable(estimate.hint);
    const isConclusive = b.not(b.methodCall(b.global("Number"), "isNaN", estimateVariable));
    const selection = b.ifStatement(
      isConclusive,
      b.assign(result, estimate.createResult(estimateVariable)),
      statements,
    );
    statements = [b.declare(estimateVariable, estimate.expression), selection];
  }
  context.emit(
    ...(fastPath ? [b.ifStatement(emitter.getGuard!, b.assign(result, fastPath.expression), statements)] : statements),
  );
  return { expression: result, staticType };
}

function emitTieredResult(context: Context, tiers: EvaluationTiers): Operand {
  const { hint, emitter, fastPath, estimate, lowerGeneric } = tiers;
  if (!fastPath && !estimate) return lowerGeneric(context);
  if (!fastPath || emitter.getGuard) return emitTiers(context, tiers);

  // The fast path needs no guard. Lower the generic path only to infer the precision, and discard its code.
  const { staticType } = lowerGeneric(context.createNested({ handler: createSilentHandler() }));
  if (staticType.kind !== "number") return { expression: fastPath.expression, staticType };
  const { maxMagnitude, isCount } = fastPath;
  const refinedType: StaticType = {
    ...staticType,
    maxMagnitude,
    isCount,
    valueFlags: staticType.valueFlags & ~NEEDS_HOST_CONVERSION,
  };
  return context.storeInTemporary({ expression: fastPath.expression, staticType: refinedType }, hint);
}

/** Whether `term` is a leaf that is constant, or may be unknown or marked. */
const isConstantOrDynamicLeaf = (term: Term): boolean =>
  isLeaf(term) && (isConstant(term.operand) || mayBeUnknownOrMarked(term.operand.staticType));
const isUnknownOrMarkedLeaf = (term: Term): boolean => isLeaf(term) && mayBeUnknownOrMarked(term.operand.staticType);

export const needsGeneralForm = (terms: readonly Term[]): boolean =>
  terms.every(isConstantOrDynamicLeaf) || terms.some(isUnknownOrMarkedLeaf);

export function lowerExactNumber(context: Context, term: Term): Operand {
  if (isLeaf(term)) return term.operand;
  const emitter = new DoubleArithmeticEmitter(context.unit, true);
  const fastPath = emitter.emitTerm(term, "exact");
  return emitTieredResult(context, {
    hint: getTermName(term),
    emitter,
    fastPath,
    lowerGeneric: (inner) => lowerGenericTerm(inner, term),
  });
}

/** Lowers `term` to its host representation. */
export function lowerHostNumber(context: Context, term: Term): Operand {
  if (isLeaf(term)) return term.operand;
  const emitter = new DoubleArithmeticEmitter(context.unit, false);
  const nearest = emitNearestDouble(context.unit, term);
  return emitTieredResult(context, {
    hint: getTermName(term),
    emitter,
    fastPath: emitter.emitTerm(term, "nearest"),
    estimate: nearest && { expression: nearest, hint: "nearest", createResult: (estimateVariable) => estimateVariable },
    lowerGeneric(inner) {
      const { expression, staticType } = lowerGenericTerm(inner, term);
      return {
        expression: inner.callRuntime(toHostNumber, expression),
        staticType: { ...staticType, valueFlags: staticType.valueFlags & ~NEEDS_HOST_CONVERSION },
      };
    },
  });
}

/** Rounding hides the precision of an integer quotient, so it does not require run-time precision tracking. */
function lowerBeforeRounding(context: Context, term: Term): Operand {
  if (isLeaf(term) || term.operator !== "/") return lowerGenericTerm(context, term);
  const operands = term.operands.map((child) => lowerGenericTerm(context, child));
  if (operands.some(({ staticType }) => staticType.valueFlags & LOW_PRECISION_FRACTION))
    return term.lowerGeneric(context, operands);
  const { observesCountPrecision } = context.unit;
  const { expression, staticType: quotientType } = term.lowerGeneric(context, operands);
  context.unit.observesCountPrecision = observesCountPrecision;
  return { expression, staticType: { ...quotientType, valueFlags: quotientType.valueFlags & ~LOW_PRECISION_FRACTION } };
}

/** `floor` or `ceil`. */
export function lowerRounding(
  context: Context,
  name: "floor" | "ceil",
  term: Term,
  lowerGenericCall: (context: Context, operands: Operand[]) => Operand,
): Operand {
  const { unit } = context;
  const emitter = new DoubleArithmeticEmitter(unit, false);
  const fastPath = emitter.emitTerm(term, "nearest");
  // Adding zero turns -0 into 0.
  const emitRounding = (expression: b.JsExpression): b.JsExpression =>
    b.binary(callMath(name, expression), "+", b.literal(0));
  const approximation = emitRoundingFilter(unit, term);
  return emitTieredResult(context, {
    hint: "rounded",
    emitter,
    fastPath: fastPath && { ...fastPath, ...fastPath.roundedRange, expression: emitRounding(fastPath.expression) },
    estimate: approximation && { expression: approximation, hint: "estimate", createResult: emitRounding },
    lowerGeneric: (inner) => lowerGenericCall(inner, [lowerBeforeRounding(inner, term)]),
  });
}

/** JavaScript's `%` differs from Terraform's on a divisor of zero, and in the sign of a zero result. */
export function lowerRemainder(node: Binary, context: Context, terms: readonly Term[]): Operand {
  const lowerGeneric = (inner: Context): Operand =>
    lowerGenericArithmetic(node, inner, lowerGenericTerm(inner, terms[0]), lowerGenericTerm(inner, terms[1]));
  if (needsGeneralForm(terms)) return lowerGeneric(context);
  const emitter = new DoubleArithmeticEmitter(context.unit, true);
  const [left, right] = emitter.emitTerms(terms, "integer") ?? [];
  let fastPath: DoubleExpression | undefined;
  if (left) {
    const zero = b.literal(0);
    let expression = b.binary(left.expression, "%", right.expression);
    if (!left.isCount) emitter.addGuard(b.binary(left.expression, ">=", zero));
    if (!right.isCount) emitter.addGuard(b.binary(right.expression, ">", zero));
    else if (right.expression.type !== "Literal" || right.maxMagnitude === 0)
      expression = b.conditional(b.strictEquals(right.expression, zero), left.expression, expression);
    // A divisor of zero yields the dividend, so only a positive constant bounds the result.
    const divisor = right.expression.type === "Literal" ? right.maxMagnitude : undefined;
    const maxMagnitude = left.maxMagnitude && divisor ? Math.min(left.maxMagnitude, divisor - 1) : left.maxMagnitude;
    fastPath = { ...left, expression, maxMagnitude };
  }
  return emitTieredResult(context, { hint: RESULT_NAMES["%"], emitter, fastPath, lowerGeneric });
}

/** Rounding is monotonic, so two numbers whose nearest doubles differ are ordered as those doubles are. */
export function lowerComparison(node: Binary, context: Context, terms: readonly Term[]): Operand {
  const lowerGeneric = (inner: Context): Operand =>
    lowerGenericComparison(node, inner, lowerGenericTerm(inner, terms[0]), lowerGenericTerm(inner, terms[1]));
  if (needsGeneralForm(terms)) return lowerGeneric(context);
  const operator = node.operator as "<" | "<=" | ">" | ">=";
  const emitter = new DoubleArithmeticEmitter(context.unit, false);
  const [left, right] = emitter.emitTerms(terms, "nearest") ?? [];
  if (left && emitter.isRounded) emitter.addGuard(b.binary(left.expression, "!==", right.expression));
  const difference = emitSignFilter(context.unit, terms);
  const estimate = difference && {
    expression: difference,
    hint: "difference",
    createResult: (estimateVariable: b.Identifier) => b.binary(estimateVariable, operator, b.literal(0)),
  };
  const fastPath = left && { expression: b.binary(left.expression, operator, right.expression) };
  return emitTieredResult(context, {
    hint: operator.startsWith("<") ? "isLess" : "isGreater",
    emitter,
    fastPath,
    estimate,
    lowerGeneric,
  });
}
