// Lowers a conditional without unknown or marked values so that only the taken branch is evaluated for its value.
//
// If the static types prove that the untaken branch cannot change the result, no conversion is emitted:
//
//   var.enabled ? "on" : "off"    →    enabled ? "on" : "off"
//
// Otherwise each branch contains a type probe: a copy of the other branch, evaluated with errors suppressed.
//
//   var.enabled ? a : b           →    enabled ? selectResult(true, a, probeOfB) : selectResult(false, probeOfA, b)
import { EvaluationFailure } from "../../../runtime/errors/failure.js";
import { selectResult, unifyResultTypes } from "../../../runtime/operations/conditional.js";
import { Unknown } from "../../../runtime/values/model.js";
import { isPrimitiveType, isSameType } from "../../../runtime/values/types.js";
import { getSharedElementType } from "../../../runtime/values/uniform.js";
import { unbox } from "../../../runtime/values/values.js";
import type { Span } from "../../diagnostics/source-file.js";
import * as b from "../../js/builders.js";
import type { Conditional, Expression } from "../../syntax/ast.js";
import { stripParentheses } from "../../syntax/traversal.js";
import {
  createAnyType,
  getBoxingDescriptor,
  isMappingType,
  isSequenceType,
  joinAllTypes,
  NEEDS_HOST_CONVERSION,
  toBoxedType,
  toStaticType,
  withPrecisionFlags,
} from "../../types/static-type.js";
import { createUnifiedType, withDeclarationType } from "../../types/unions.js";
import { Block } from "../core/block.js";
import type { Context } from "../core/context.js";
import type { Demand } from "../core/demand.js";
import { createSilentHandler, FailureHandler, type ErrorLocation } from "../core/failure-handler.js";
import { emitGuardedFastPath } from "../core/fast-path.js";
import { mayBeString } from "../core/input.js";
import { createConstant, emitBoxingDescriptor, isConstant, type Operand } from "../core/operand.js";
import { emitOperation, getStaticValues } from "../core/operation.js";
import { unifyBranchRepresentations } from "../core/representations.js";
import {
  differOnlyInKind,
  getTypeRepresentative,
  lowerBranch,
  widenToCollection,
  type Branch,
} from "./conditional-branch.js";
import { isReference, lowerExpression, lowerValue } from "./expression.js";
import { returnsNumber } from "./numbers/arithmetic.js";

/** Conditionals nested more deeply than this are never duplicated, which keeps code size linear. */
const MAX_DUPLICATION_DEPTH = 3;

/** Returns the span of both branches, where Terraform reports inconsistent result types. */
export function getResultsLocation({ whenTrue, whenFalse }: Conditional): ErrorLocation {
  return { span: { file: whenTrue.file, start: whenTrue.start, end: whenFalse.end } satisfies Span };
}

/** Converts `takenOperand` to the unified type of both operands. `isTrue` is the value of the condition. */
function emitResultConversion(
  context: Context,
  location: ErrorLocation,
  isTrue: boolean,
  takenOperand: Operand,
  otherOperand: Operand,
): Operand {
  const staticType = createAnyType(toBoxedType(takenOperand.staticType).valueFlags | NEEDS_HOST_CONVERSION);
  const isString = (operand: Operand): boolean => operand.staticType.kind === "string" && !operand.staticType.nullable;
  const isDynamic = (operand: Operand): boolean => operand.staticType.kind === "any" && !isConstant(operand);
  const hasFastPath = [takenOperand, otherOperand].some(isString) && [takenOperand, otherOperand].some(isDynamic);
  const [taken, other] = [takenOperand, otherOperand].map((operand) =>
    hasFastPath ? context.storeInTemporary(operand) : operand,
  );
  const operands = [createConstant(context.unit, isTrue), ...(isTrue ? [taken, other] : [other, taken])];
  const stringFastPath = hasFastPath
    ? ([b.hasTypeof((isString(taken) ? other : taken).expression, "string"), taken.expression] as const)
    : undefined;
  return emitOperation(context, selectResult, operands, { ...location, staticType, fastPath: stringFastPath });
}

/** Whether a run-time test could show that the branches differ only in kind, and so need no conversion. */
function mayBeUniform(taken: Operand, other: Operand, demand: Demand): boolean {
  const staticTypes = [taken.staticType, other.staticType];
  if (demand === "exactType" || (isConstant(taken) && isConstant(other)) || staticTypes.some(getBoxingDescriptor))
    return false;
  return staticTypes.some((staticType) => isSequenceType(staticType) || isMappingType(staticType));
}

function emitConversionUnlessUniform(
  context: Context,
  location: ErrorLocation,
  isTrue: boolean,
  operands: readonly Operand[],
  demand: Demand,
): Operand {
  const [taken, other] = operands.map((operand) => context.storeInTemporary(operand));
  const isUniform = context.callRuntime(getSharedElementType, taken.expression, other.expression);
  return emitGuardedFastPath(
    context,
    isUniform,
    () => taken,
    (inner) => emitResultConversion(inner, location, isTrue, taken, other),
    demand,
  );
}

function discardStatements(branch: Branch): void {
  branch.context = branch.context.with({ block: new Block(branch.context.block.parent) });
}

/** Lowers `branch` again for the host, which saves a conversion pass. The branch must need no type conversion. */
function lowerAsHostResult(branch: Branch): void {
  const { context, operand, node } = branch;
  if (
    !(operand.staticType.valueFlags & NEEDS_HOST_CONVERSION) ||
    context.isDuplicatedCode ||
    context.analyze(node).conditionalDepth >= MAX_DUPLICATION_DEPTH
  )
    return;
  discardStatements(branch);
  branch.operand = lowerValue(node, branch.context, "hostResult");
}

/** Returns a function that emits the result for `taken`, or undefined if that requires evaluating `other`. */
function planStaticResult(
  taken: Branch,
  other: Branch,
  isTrue: boolean,
  location: ErrorLocation,
  demand: Demand,
): (() => Operand) | undefined {
  const { context, operand, type } = taken;
  const { unit } = context;
  const getUnconverted = (): Operand => operand;
  if (other.operand.constant === null || (demand !== "exactType" && operand.constant === null)) return getUnconverted;
  if (demand !== "exactType" && differOnlyInKind(taken, other)) {
    const hasSameRepresentation =
      joinAllTypes([operand.staticType, other.operand.staticType])?.kind === operand.staticType.kind;
    return () => {
      if (demand === "hostResult") lowerAsHostResult(taken);
      if (!hasSameRepresentation) taken.operand = widenToCollection(taken.operand);
      return taken.operand;
    };
  }
  const representative = getTypeRepresentative(other);
  const unified =
    other.type &&
    (type || operand.constant === null) &&
    unifyResultTypes(type ? new Unknown(type) : null, new Unknown(other.type));
  if (type && unified && !(unified instanceof EvaluationFailure) && isSameType(type, unified)) return getUnconverted;
  if (representative === undefined) return undefined;
  if (isConstant(other.operand) && mayBeUniform(operand, other.operand, demand))
    return () => emitConversionUnlessUniform(context, location, isTrue, [operand, other.operand], demand);
  return () => {
    const result = emitResultConversion(context, location, isTrue, operand, createConstant(unit, representative));
    if (isConstant(result) || !unified || unified instanceof EvaluationFailure) return result;
    const staticType = withPrecisionFlags(
      { ...toStaticType(unified), nullable: operand.staticType.nullable },
      operand.staticType.valueFlags,
    );
    return {
      expression:
        isPrimitiveType(unified) && !staticType.nullable
          ? result.expression
          : unit.callRuntime(unbox, emitBoxingDescriptor(unit, unified), result.expression),
      staticType,
    };
  };
}

function getResultExpressions(expression: Expression): Expression[] {
  const node = stripParentheses(expression);
  return node.kind === "conditional"
    ? [...getResultExpressions(node.whenTrue), ...getResultExpressions(node.whenFalse)]
    : [node];
}

/**
 * Emits a test that every branch of the nested conditional `node` is a string or fails. If so, its conditions cannot
 * affect the unified type and need no probe.
 */
function emitAllStringsTest(node: Expression, context: Context): b.JsExpression | undefined {
  const leaves = getResultExpressions(node);
  const dynamicLeaves = leaves.filter(
    (leaf) => leaf.kind !== "template" && !(leaf.kind === "literal" && typeof leaf.value !== "boolean"),
  );
  if (leaves.length === 1 || !dynamicLeaves.every(isReference)) return undefined;
  const areAllStrings = context.declare("areAllStrings", b.literal(true));
  for (const leaf of dynamicLeaves) {
    const label = b.variable("probe");
    const inner = context.createNested({
      handler: new FailureHandler(() => [b.breakStatement(label)], false),
      isDuplicatedCode: true,
      untakenBranchTest: b.literal(true),
    });
    const operand = lowerExpression(leaf, inner);
    inner.emitIf(
      mayBeString(operand) ? b.not(b.hasTypeof(operand.expression, "string")) : b.literal(true),
      b.assign(areAllStrings, b.literal(false)),
    );
    context.emit(b.labeledStatement(label, inner.statements));
  }
  return areAllStrings;
}

/** Emits a copy of `other` that is evaluated only for its type, with errors suppressed. */
const lowerTypeProbe = (other: Branch, context: Context): Operand =>
  lowerValue(
    other.node,
    context.with({
      recoveryHandler: createSilentHandler(),
      isDuplicatedCode: true,
      untakenBranchTest: b.literal(true),
    }),
  );

/**
 * If `other` is a number too, arithmetic in `taken` can use the faster host-number path. That choice precedes the
 * arithmetic, so `taken` is lowered again after the probe.
 */
function lowerArithmeticWithProbe(taken: Branch, other: Branch, isTrue: boolean, location: ErrorLocation): Operand {
  discardStatements(taken);
  const otherProbe = taken.context.storeInTemporary(lowerTypeProbe(other, taken.context), "probe");
  return emitGuardedFastPath(
    taken.context,
    b.hasTypeof(otherProbe.expression, "number"),
    (inner) => lowerValue(taken.node, inner, "hostResult"),
    (inner) => emitResultConversion(inner, location, isTrue, lowerValue(taken.node, inner), otherProbe),
    "hostResult",
  );
}

function lowerResultWithProbe(
  taken: Branch,
  other: Branch,
  isTrue: boolean,
  location: ErrorLocation,
  demand: Demand,
): Operand {
  const { context, operand, node } = taken;
  if (demand === "hostResult" && !isReference(node) && !isConstant(operand) && returnsNumber(node, context))
    return lowerArithmeticWithProbe(taken, other, isTrue, location);
  const emitProbe = (inner: Context): Operand => {
    const otherProbe = lowerTypeProbe(other, inner);
    return mayBeUniform(operand, otherProbe, demand)
      ? emitConversionUnlessUniform(inner, location, isTrue, [operand, otherProbe], demand)
      : emitResultConversion(inner, location, isTrue, operand, otherProbe);
  };
  const test =
    operand.staticType.kind === "string" && !operand.staticType.nullable
      ? emitAllStringsTest(other.node, context)
      : undefined;
  return test ? emitGuardedFastPath(context, test, () => operand, emitProbe, "exactType") : emitProbe(context);
}

/** Returns undefined, with nothing emitted, if a probe is needed and would exceed the duplication limit. */
export function lowerOneBranch(
  node: Conditional,
  context: Context,
  condition: Operand,
  demand: Demand,
): Operand | undefined {
  const location = getResultsLocation(node);
  const isNullLiteral = (branch: Expression): boolean => branch.kind === "literal" && branch.value === null;
  const needsNoConversion =
    isNullLiteral(node.whenTrue) ||
    isNullLiteral(node.whenFalse) ||
    (demand === "hostResult" && returnsNumber(node, context));
  const branchDemand = needsNoConversion ? demand : "exactType";
  const branches = [node.whenTrue, node.whenFalse].map((branch) => lowerBranch(branch, context, branchDemand));
  const staticValues = branches.every(({ isTypeStable }) => isTypeStable)
    ? getStaticValues(branches.map(({ operand }) => operand))
    : undefined;
  const type = staticValues && branchDemand === "exactType" && unifyResultTypes(staticValues[0], staticValues[1]);
  if (type instanceof EvaluationFailure) return context.emitStaticFailure(type, location);

  const sides = [0, 1].filter((side) => !isConstant(condition) || condition.constant === (side === 0));
  const resultEmitters = sides.map((side) =>
    planStaticResult(branches[side], branches[1 - side], side === 0, location, demand),
  );
  if (
    resultEmitters.includes(undefined) &&
    (context.isDuplicatedCode || context.analyze(node).conditionalDepth > MAX_DUPLICATION_DEPTH)
  )
    return undefined;
  const results = sides.map((side, index) => {
    const result =
      resultEmitters[index]?.() ??
      lowerResultWithProbe(branches[side], branches[1 - side], side === 0, location, demand);
    if (result === branches[side].operand || isConstant(result)) return result;
    return {
      ...result,
      staticType: withDeclarationType(
        result.staticType,
        createUnifiedType(branches.map(({ operand }) => operand.staticType)),
      ),
    };
  });
  if (sides.length === 1) {
    context.appendStatements(branches[sides[0]].context);
    return results[0];
  }

  const { staticType, expressions } = unifyBranchRepresentations(context, results, demand);
  return {
    expression: context.emitBranchMerge(
      "result",
      condition.expression,
      branches.map((branch) => branch.context),
      expressions,
    ),
    staticType,
  };
}
