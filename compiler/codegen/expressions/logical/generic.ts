// The general lowering of `&&` and `||`: each operand yields a value and an optional error, and the runtime combines
// them by Terraform's rules.
//
//   let result = { value: a, error: errorOfA };
//   result = evaluateLogical(isOr, result, { value: b, error: errorOfB });
//   if (result.error) throw result.error;
import { EvaluationFailure } from "../../../../runtime/errors/failure.js";
import { evaluateLogical, type LogicalResult } from "../../../../runtime/operations/logical.js";
import * as b from "../../../js/builders.js";
import type { Binary } from "../../../syntax/ast.js";
import { BOOL, createAnyType, mayBeUnknownOrMarked, UNKNOWN, UNKNOWN_OR_MARKED } from "../../../types/static-type.js";
import type { Context } from "../../core/context.js";
import type { FailureHandler, StaticFailure } from "../../core/failure-handler.js";
import { createConstant, emitLiteral, isConstant, type Operand } from "../../core/operand.js";
import { emitBoxedValue } from "../../core/operation.js";
import { getErrorPlaceholder } from "../error-recovery.js";
import type { LogicalTerm } from "./term.js";

export const getUnknownOrMarkedFlags = (terms: readonly LogicalTerm[]): number =>
  terms.reduce(
    (flags, { operand: { staticType } }) =>
      flags | (mayBeUnknownOrMarked(staticType) ? staticType.valueFlags & UNKNOWN_OR_MARKED : 0),
    0,
  );

function getStaticResult({
  node,
  context,
  operand,
  failures,
  continuation,
}: LogicalTerm): LogicalResult<StaticFailure> | undefined {
  const { staticFailure } = context.block;
  if (staticFailure) return continuation ? undefined : { value: getErrorPlaceholder(node), error: staticFailure };
  if (failures.length > 0 || !isConstant(operand)) return undefined;
  return continuation?.handler.useCount ? undefined : { value: operand.constant };
}

/** Folds the chain if every operand is a constant or a static failure. */
export function foldChain(
  context: Context,
  terms: readonly LogicalTerm[],
  links: readonly Binary[],
  recoveryHandler?: FailureHandler,
): Operand | undefined {
  const results = terms.map(getStaticResult);
  if (results.includes(undefined)) return undefined;
  const { value, error } = links.reduce((left, link, index): LogicalResult<StaticFailure> => {
    const { value, error } = evaluateLogical(link.operator === "||", left, results[index + 1]!);
    if (!(error instanceof EvaluationFailure)) return { value, error: error as StaticFailure | undefined };
    const span = error.operand === undefined ? link : [link.left, link.right][error.operand];
    return { value, error: { failure: error, span } };
  }, results[0]!);
  if (error && !recoveryHandler) return context.emitStaticFailure(error.failure, error, BOOL);
  if (error) context.reportStaticFailure(error, recoveryHandler!);
  return createConstant(context.unit, value);
}

function emitTermResult(context: Context, term: LogicalTerm): b.JsExpression {
  const { node, label, failures, continuation } = term;
  let value = emitBoxedValue(term.context, term.operand);
  if (failures.length === 0 && !continuation) {
    context.appendStatements(term.context);
    return b.object([["value", value]]);
  }
  const firstError = continuation?.firstError ?? b.variable("operandError");
  context.emit(b.declare(firstError));
  for (const { reaction, error } of failures)
    reaction.push(
      b.assign(firstError, context.handler.needsError ? error() : b.literal(true), "??="),
      b.breakStatement(label),
    );
  if (failures.length === 0) context.appendStatements(term.context);
  else {
    const result = context.declare("operand", emitLiteral(context.unit, getErrorPlaceholder(node)));
    context.emit(b.labeledStatement(label, b.appendAssignment(term.context.statements, result, value)));
    value = result;
  }
  return b.object([
    ["value", value],
    ["error", firstError],
  ]);
}

export function lowerGeneralChain(
  context: Context,
  terms: readonly LogicalTerm[],
  links: readonly Binary[],
  recoveryHandler?: FailureHandler,
): Operand {
  const chainResult = context.declare("chainResult", emitTermResult(context, terms[0]));
  links.forEach((link, index) => {
    const right = emitTermResult(context, terms[index + 1]);
    const errorLocation = { span: link, operands: [link.left, link.right] };
    const location = context.handler.needsError ? [context.unit.referenceLocation(errorLocation)] : [];
    const joined = context.callRuntime(
      evaluateLogical,
      b.literal(link.operator === "||"),
      chainResult,
      right,
      ...location,
    );
    context.emit(b.assign(chainResult, b.withLocation(link, joined)));
  });
  const resultError = b.member(chainResult, "error");
  context.emitIf(
    resultError,
    (recoveryHandler ?? context.handler).handle(() => resultError),
  );
  const valueFlags = getUnknownOrMarkedFlags(terms) | (recoveryHandler ? UNKNOWN : 0);
  return {
    expression: b.member(chainResult, "value"),
    staticType: valueFlags ? createAnyType(valueFlags, [BOOL], false) : BOOL,
  };
}
