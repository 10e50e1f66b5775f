import { FUNCTION_CALLS_NOT_ALLOWED, LIMIT_EXCEEDED } from "../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { attachCallLocation, UncatchableCallError } from "../../runtime/errors/uncatchable.js";
import { createConvertTo } from "../../runtime/functions/conversion/index.js";
import { addFunctionContext } from "../../runtime/functions/core/call-errors.js";
import {
  createArgumentFailure,
  getParameter,
  withBody,
  type HclFunction,
} from "../../runtime/functions/core/define.js";
import { checkArity, invokeFunction } from "../../runtime/functions/core/invoke.js";
import { HclError } from "../../runtime/support/error.js";
import { applyCountPrecision } from "../../runtime/values/boxing-descriptor.js";
import { ConversionFailure, convert, resolveConstraint } from "../../runtime/values/convert.js";
import { Unknown, type Value } from "../../runtime/values/model.js";
import { hasAny } from "../../runtime/values/types.js";
import { DYNAMIC, getKind } from "../../runtime/values/values.js";
import { getLocation } from "../diagnostics/source-file.js";
import { decodeTypeConstraint } from "../schema/type-constraint.js";
import type { Call } from "../syntax/ast.js";
import { getSpecialForm } from "../syntax/special-forms.js";
import { returnsCountPrecision } from "../types/precision.js";
import {
  countArguments,
  evaluateArgument,
  evaluatePartlyReadArguments,
  expandArguments,
  type Arguments,
} from "./arguments.js";
import { evaluateConstant } from "./constant.js";
import type { EvaluationContext } from "./context.js";
import { evaluateCan, evaluateTry } from "./try.js";

/** Reports `failure` at the argument that caused it, or else at the call. Expanded arguments share the last span. */
function reportCallFailure(
  call: Call,
  callee: HclFunction,
  failure: EvaluationFailure,
  context: EvaluationContext,
): Value {
  const { operand } = failure;
  const argument = operand === undefined ? undefined : (call.arguments[operand] ?? call.arguments.at(-1));
  return context.reportFailure(addFunctionContext(callee, failure), argument ?? call);
}

/** Converts each argument on evaluation, to report every invalid one: `invokeFunction` stops at the first. */
function evaluateArguments(call: Call, callee: HclFunction, args: Arguments, context: EvaluationContext): Value[] {
  const values: Value[] = [];
  const leadingValues = evaluatePartlyReadArguments(call, context);
  for (let index = 0; index < countArguments(args); index++) {
    const value = index < leadingValues.length ? leadingValues[index] : evaluateArgument(args, index, context);
    const { type } = getParameter(callee.signature, index)!;
    const needsConversion = type.kind !== "any" && (typeof value === "object" || getKind(value) !== type.kind);
    const converted = needsConversion ? convert(value, type) : value;
    if (converted instanceof ConversionFailure)
      reportCallFailure(call, callee, createArgumentFailure(index, converted.reason), context);
    else values.push(converted);
  }
  return values;
}

/** Replaces a function that may have side effects with a stub, if at most the type of its result is needed. */
function omitSideEffects(callee: HclFunction, context: EvaluationContext): HclFunction {
  const { signature } = callee;
  const { impure, addsMarks, returns } = signature;
  if (impure !== "known" || addsMarks || typeof returns === "function") return callee;
  const isValueUnused = context.isSpeculative ? !hasAny(returns) : context.errorCount > context.cancellableErrorCount;
  return isValueUnused ? withBody(signature, () => new Unknown(resolveConstraint(undefined, returns))) : callee;
}

function callFunction(call: Call, callee: HclFunction, values: Value[], context: EvaluationContext): Value {
  let result: Value | EvaluationFailure;
  try {
    result = invokeFunction(omitSideEffects(callee, context), values);
  } catch (error) {
    if (error instanceof UncatchableCallError && context.isSpeculative) return DYNAMIC;
    // As in generated code, a limit that a pure function exceeds is reported at the whole expression.
    const isExceededLimit = !(error instanceof HclError) || error.code === LIMIT_EXCEEDED.code;
    throw isExceededLimit && !callee.signature.impure ? error : attachCallLocation(error, getLocation(call));
  }
  if (result instanceof EvaluationFailure) return reportCallFailure(call, callee, result, context);
  return returnsCountPrecision(callee.signature, values.length) ? applyCountPrecision(result) : result;
}

function applyFunction(call: Call, callee: HclFunction, args: Arguments, context: EvaluationContext): Value {
  const arityFailure = checkArity(callee.signature, countArguments(args));
  if (arityFailure) return reportCallFailure(call, callee, arityFailure, context);
  const startIndex = context.errorCount;
  const values = evaluateArguments(call, callee, args, context);
  return context.errorCount > startIndex ? DYNAMIC : callFunction(call, callee, values, context);
}

/** The second argument of `convert` is a type constraint, and is not evaluated. */
function evaluateConvert(call: Call, context: EvaluationContext): Value {
  const [valueNode, typeNode] = call.arguments;
  let callee: HclFunction;
  try {
    callee = createConvertTo(decodeTypeConstraint(typeNode, evaluateConstant));
  } catch (error) {
    if (!(error instanceof HclError)) throw error;
    return context.reportFailure(new EvaluationFailure(error, error.detail), typeNode);
  }
  return applyFunction(call, callee, { nodes: [valueNode], expandedValues: [] }, context);
}

export function evaluateCall(call: Call, context: EvaluationContext): Value {
  const { environment } = context;
  if (!environment.getFunction)
    return context.reportFailure(
      new EvaluationFailure(FUNCTION_CALLS_NOT_ALLOWED, "A constant expression must not call a function."),
      call,
    );
  const specialForm = getSpecialForm(call);
  if (specialForm) return { try: evaluateTry, can: evaluateCan, convert: evaluateConvert }[specialForm](call, context);
  const callee = environment.getFunction(call);
  if (callee instanceof EvaluationFailure) return context.reportFailure(callee, call);
  const args = expandArguments(call, context, (failure) => addFunctionContext(callee, failure));
  return args instanceof Unknown ? args : applyFunction(call, callee, args, context);
}
