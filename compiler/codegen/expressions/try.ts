// Lowers `try` and `can` without exceptions: a failure in an argument is a `break` out of that argument's block.
//
//   try(subnet.name, "default")
//
//   let name;
//   attempt: {
//     if (subnet === null) break attempt;
//     name = subnet.name;
//   }
//   if (name === undefined) name = "default";
import { createCallFailure } from "../../../runtime/functions/core/define.js";
import { expandArgument } from "../../../runtime/functions/core/invoke.js";
import { createTryError } from "../../../runtime/operations/failures.js";
import {
  createCanArityFailure,
  getCanResult,
  getExpandedCanArgument,
  getExpandedTryResult,
  getTryResult,
} from "../../../runtime/operations/try.js";
import * as b from "../../js/builders.js";
import type { Call } from "../../syntax/ast.js";
import { BOOL, createAnyType, NEEDS_HOST_CONVERSION, toBoxedType, UNKNOWN } from "../../types/static-type.js";
import { withDeclarationType } from "../../types/unions.js";
import type { Context } from "../core/context.js";
import type { Demand } from "../core/demand.js";
import { FailureHandler } from "../core/failure-handler.js";
import { createConstant, type Operand } from "../core/operand.js";
import { emitOperation } from "../core/operation.js";
import { unifyBranchRepresentations } from "../core/representations.js";
import { lowerValue } from "./expression.js";
import { declareDerivedVariable } from "./variable-names.js";

type ArgumentLowering = (context: Context) => Operand;

interface Attempt {
  readonly label: b.Identifier;
  readonly context: Context;
  readonly operand: Operand;
}

function lowerAttempt(argument: ArgumentLowering, outer: Context, handler?: FailureHandler): Attempt {
  const label = b.variable("attempt");
  const context = outer.createNested({
    handler: handler ?? new FailureHandler(() => [b.breakStatement(label)], false),
  });
  return { label, context, operand: argument(context) };
}

const canFail = ({ context }: Attempt): boolean => context.handler.useCount > 0;

/**
 * Returns a lowering for each argument. An argument expanded with `...` is evaluated before the call, so its errors are
 * not caught.
 */
function getArgumentLowerings(
  node: Call,
  context: Context,
  demand: Demand,
  selectArgument: typeof getExpandedTryResult,
): ArgumentLowering[] {
  const lowerings = node.arguments.map(
    (argument): ArgumentLowering =>
      (inner) =>
        lowerValue(argument, inner, node.expandsLast ? "exactType" : demand),
  );
  if (!node.expandsLast) return lowerings;
  const last = lowerings.pop()!(context);
  const location = {
    span: node.arguments.at(-1)!,
    staticType: createAnyType(last.staticType.valueFlags | NEEDS_HOST_CONVERSION),
  };
  const values = emitOperation(context, expandArgument, [last, createConstant(context.unit, 0)], location);
  if (selectArgument === getExpandedTryResult)
    return [...lowerings, (inner) => emitOperation(inner, selectArgument, [values], location)];
  const onlyArgument = emitOperation(context, selectArgument, [values], location);
  return [...lowerings, () => onlyArgument];
}

export function lowerTry(node: Call, context: Context, demand: Demand): Operand {
  const { handler, unit } = context;
  const location = { span: node };
  const wrapError = (error: b.JsExpression): b.JsExpression =>
    b.withLocation(node, unit.callRuntime(createTryError, error, unit.referenceLocation(location)));
  const lastArgumentHandler = new FailureHandler(
    (error) => handler.handle(() => wrapError(error())),
    handler.needsError,
  );
  const lowerings = getArgumentLowerings(node, context, demand, getExpandedTryResult);
  const attempts: Attempt[] = [];
  let detail = "try requires at least one argument.";
  for (const argument of lowerings) {
    const attempt = lowerAttempt(argument, context, argument === lowerings.at(-1) ? lastArgumentHandler : undefined);
    const { staticFailure } = attempt.context.block;
    if (staticFailure) detail = `Every argument of try failed. The last: ${staticFailure.failure.detail}`;
    if (!staticFailure || (argument === lowerings.at(-1) && attempts.length > 0)) attempts.push(attempt);
    if (!canFail(attempt)) break;
  }
  if (attempts.length === 0) return context.emitStaticFailure(createCallFailure(detail), location);

  const results = attempts.map(({ operand, context: inner }) =>
    operand.staticType.valueFlags & UNKNOWN
      ? emitOperation(inner, getTryResult, [operand], {
          ...location,
          staticType: withDeclarationType(toBoxedType(operand.staticType), operand.staticType, UNKNOWN),
          isInfallible: true,
        })
      : operand,
  );
  if (attempts.length === 1) {
    context.appendStatements(attempts[0].context);
    return results[0];
  }
  const { staticType, expressions } = unifyBranchRepresentations(context, results, demand);
  const result = declareDerivedVariable(context, node.arguments[0]);
  attempts.forEach((attempt, index) => {
    const statements = b.appendAssignment(attempt.context.statements, result, expressions[index]);
    const guarded = index < attempts.length - 1 ? b.labeledStatement(attempt.label, statements) : statements;
    if (index === 0) context.emit(guarded as b.Statement);
    else context.emitIf(b.isUndefined(result), guarded);
  });
  return { expression: result, staticType };
}

export function lowerCan(node: Call, context: Context): Operand {
  const lowerings = getArgumentLowerings(node, context, "valueOnly", getExpandedCanArgument);
  if (lowerings.length !== 1)
    return context.emitStaticFailure(createCanArityFailure(lowerings.length), { span: node.arguments[1] ?? node });
  const attempt = lowerAttempt(lowerings[0], context);
  if (attempt.context.block.staticFailure) return createConstant(context.unit, false);
  const options = { span: node, staticType: createAnyType(UNKNOWN, [BOOL], false), isInfallible: true };
  const mayBeUnknown = attempt.operand.staticType.valueFlags & UNKNOWN;
  const canResult = mayBeUnknown
    ? emitOperation(attempt.context, getCanResult, [attempt.operand], options)
    : createConstant(context.unit, true);
  if (!canFail(attempt)) {
    context.appendStatements(attempt.context);
    return canResult;
  }
  const succeeds = context.declare("canResult", b.literal(false));
  context.emit(
    b.labeledStatement(attempt.label, [...attempt.context.statements, b.assign(succeeds, canResult.expression)]),
  );
  return { expression: succeeds, staticType: canResult.staticType };
}
