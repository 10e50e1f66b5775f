import type { EvaluationFailure } from "../../runtime/errors/failure.js";
import { createCallFailure } from "../../runtime/functions/core/define.js";
import { createCanArityFailure, getCanResult, getTryResult } from "../../runtime/operations/try.js";
import { Unknown, type Value } from "../../runtime/values/model.js";
import { unmark } from "../../runtime/values/values.js";
import type { Call } from "../syntax/ast.js";
import { countArguments, evaluateArgument, expandArguments } from "./arguments.js";
import type { EvaluationContext } from "./context.js";
import type { EvaluationDiagnostic } from "./diagnostic.js";

function createTryFailure(cause: EvaluationDiagnostic | undefined): EvaluationFailure {
  if (!cause) return createCallFailure("try requires at least one argument.");
  return createCallFailure(() => `Every argument of try failed. The last: ${cause.summary}: ${cause.detail}`);
}

export function evaluateTry(call: Call, context: EvaluationContext): Value {
  const args = expandArguments(call, context);
  if (args instanceof Unknown) return args;
  const startIndex = context.errorCount;
  let cause: EvaluationDiagnostic | undefined;
  for (let index = 0; index < countArguments(args); index++) {
    // The values that `...` expanded all belong to the last argument.
    const node = call.arguments[Math.min(index, call.arguments.length - 1)];
    context.recordBranch(node, "evaluated");
    const value = evaluateArgument(args, index, context);
    if (context.errorCount === startIndex) {
      const result = getTryResult(value);
      // An unknown argument may still fail during apply.
      if (!(unmark(result) instanceof Unknown)) context.recordBranch(node, "selected");
      return result;
    }
    cause = context.diagnostics[startIndex];
    context.dropDiagnostics(startIndex);
  }
  return context.reportFailure(createTryFailure(cause), call);
}

export function evaluateCan(call: Call, context: EvaluationContext): Value {
  const args = expandArguments(call, context);
  if (args instanceof Unknown) return args;
  const argumentCount = countArguments(args);
  if (argumentCount !== 1)
    return context.reportFailure(createCanArityFailure(argumentCount), call.arguments[1] ?? call);
  const startIndex = context.errorCount;
  const value = evaluateArgument(args, 0, context);
  if (context.errorCount === startIndex) return getCanResult(value);
  context.dropDiagnostics(startIndex);
  return false;
}
