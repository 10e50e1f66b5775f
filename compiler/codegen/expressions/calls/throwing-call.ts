// A call that uses files or host functions can fail in ways that `try` must not catch. Those errors are thrown.
import { attachLocation } from "../../../../runtime/errors/attach-location.js";
import { createError, EvaluationFailure } from "../../../../runtime/errors/failure.js";
import { attachCallLocation, UncatchableCallError } from "../../../../runtime/errors/uncatchable.js";
import type { HclFunction } from "../../../../runtime/functions/core/define.js";
import { HclError } from "../../../../runtime/support/error.js";
import { evaluationState, resetEvaluationState, withSavedState } from "../../../../runtime/support/evaluation-state.js";
import { getLocation } from "../../../diagnostics/source-file.js";
import * as b from "../../../js/builders.js";
import { emitDiagnosticKind } from "../../../js/diagnostic-kind.js";
import type { CompilationUnit } from "../../../js/unit.js";
import type { Call } from "../../../syntax/ast.js";
import { createAnyType, type StaticType } from "../../../types/static-type.js";
import { Block } from "../../core/block.js";
import type { Context } from "../../core/context.js";
import type { Operand } from "../../core/operand.js";
import { getCallSite } from "./call.js";
import { lowerInvocation, type Callee } from "./invoke.js";

export function emitFailure(unit: CompilationUnit, { errorKind, detail, operand }: EvaluationFailure): b.JsExpression {
  const operandArguments = operand === undefined ? [] : [b.literal(operand)];
  return b.newExpression(
    unit.importRuntime(EvaluationFailure),
    emitDiagnosticKind(unit, errorKind),
    b.literal(detail),
    ...operandArguments,
  );
}

/** Returns an identifier for `value` in a program that runs in this process and is never printed. */
export function importInProcess(unit: CompilationUnit, value: HclFunction): b.Identifier {
  return unit.importRuntime(value, { module: "", name: value.signature.name, value });
}

/**
 * Returns statements that throw `error`. In an untaken branch, if `isUncatchable` holds, they pass it to the failure
 * handler instead, as for a missing file.
 */
function createThrowStatements(
  node: Call,
  context: Context,
  error: b.JsExpression,
  isUncatchable: b.JsExpression | undefined,
): b.Statement[] {
  const { untakenBranchTest, handler } = context;
  const throwStatement = b.withLocation(node, b.throwStatement(error));
  if (!untakenBranchTest || !isUncatchable) return [throwStatement];
  return [
    b.ifStatement(b.not(b.logical(untakenBranchTest, "&&", isUncatchable)), throwStatement),
    ...handler.handle(() => error),
  ];
}

/** Lowers a call of `callee`, and attaches the location of `node` to any error that it throws. */
export function lowerThrowingCall(node: Call, context: Context, callee: Callee, operands: readonly Operand[]): Operand {
  const inner = context.with({ block: new Block(context.block) });
  const { expression, staticType } = lowerInvocation(inner, callee, operands, getCallSite(node));
  const result = context.declare(`${node.name.replace(/.*::/, "")}Result`);
  const error = b.variable("error");
  const locatedError = context.callRuntime(attachCallLocation, error, context.unit.referenceLocation({ span: node }));
  const rethrow = createThrowStatements(
    node,
    context,
    locatedError,
    b.binary(error, "instanceof", context.unit.importRuntime(UncatchableCallError)),
  );
  context.emit(b.tryStatement([...inner.statements, b.assign(result, expression)], error, rethrow));
  return { expression: result, staticType };
}

/**
 * Calls `run` at compile time and passes its result to `lowerResult`. If `run` throws, the error is thrown now if
 * evaluation must reach the call, and otherwise at run time; the operand then has `staticType`.
 */
export function evaluateCallAtCompileTime<Result>(
  context: Context,
  node: Call,
  run: () => Result,
  staticType: StaticType = createAnyType(0),
  lowerResult: (result: Result) => Operand,
): Operand {
  const { unit } = context;
  let result: Result;
  try {
    result = withSavedState(() => {
      const work = Math.min(unit.limits.work, unit.remainingBudget);
      resetEvaluationState({ ...unit.limits, work });
      const value = run();
      unit.remainingBudget -= work - evaluationState.remainingBudget;
      return value;
    });
  } catch (error) {
    if (!(error instanceof HclError) || (context.isUnconditional && context.handler.throws))
      throw attachLocation(error, getLocation(node));
    const failure = emitFailure(unit, new EvaluationFailure(error, error.detail));
    const locatedError = context.callRuntime(createError, failure, unit.referenceLocation({ span: node }));
    context.emit(
      ...createThrowStatements(
        node,
        context,
        locatedError,
        error instanceof UncatchableCallError ? b.literal(true) : undefined,
      ),
    );
    return { expression: b.literal(null), staticType };
  }
  return lowerResult(result);
}
