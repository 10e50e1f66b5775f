// Runs expressions on the AST evaluator, which the package does not export.

import { CompilationUnit } from "../../dist/compiler/js/unit.js";
import { evaluateExpression } from "../../dist/compiler/evaluate/index.js";
import { createUnknownFunctionFailure } from "../../dist/compiler/signatures/lookup.js";
import { listBuiltInFunctions } from "../../dist/compiler/builtins/all-groups.js";
import { parseConstraint } from "../../dist/compiler/evaluate/fold-constant.js";
import { parseExpression } from "../../dist/compiler/syntax/index.js";
import { SourceFile } from "../../dist/compiler/diagnostics/source-file.js";
import { stripCoreNamespace } from "../../dist/compiler/syntax/traversal.js";
import { resolveConstraint } from "../../dist/runtime/values/convert.js";
import { createUnknownVariableFailure } from "../../dist/runtime/operations/failures.js";
import { withBody } from "../../dist/runtime/functions/core/define.js";
import { createConvertingDecoder } from "../../dist/runtime/host/decode-converting.js";
import { resetEvaluationState } from "../../dist/runtime/support/evaluation-state.js";
import { defaultLimits } from "../../dist/runtime/support/limit-options.js";
import { NOT_NULL, SENSITIVE, withMarks } from "../../dist/runtime/values/values.js";
import { Unknown } from "../../dist/runtime/values/model.js";

const functions = listBuiltInFunctions();

export const parseText = (text) => parseExpression(new SourceFile("<expression>", text), defaultLimits);

/** Whether `text` calls a function that needs a file system or a template compiler from its environment. */
export const callsExternalFunction = (text) => /\b(file\w*|template(file|string)|abspath|pathexpand)\(/.test(text);

/** Converts the `vars` of a recorded case to the value of `var`. */
function decodeVariables(vars, isValidation) {
  const entries = Object.entries(vars).map(([name, { type = "any", value, isSensitive }]) => {
    const constraint = parseConstraint(name, type, new CompilationUnit());
    const decoded = isValidation
      ? new Unknown(resolveConstraint(undefined, constraint))
      : createConvertingDecoder(constraint)(value);
    return [name, withMarks(decoded, isSensitive ? SENSITIVE : 0)];
  });
  return Object.fromEntries(entries);
}

/**
 * Evaluates `text` with `vars` as `var`. With `isPlan`, functions such as `timestamp` return unknown values. With
 * `isValidation`, the variables are unknown too.
 */
export function interpret(text, { vars = {}, isPlan = false, isValidation = false, limits, onBranch } = {}) {
  resetEvaluationState();
  const scope = { var: decodeVariables(vars, isValidation) };
  resetEvaluationState({ ...defaultLimits, ...limits });
  return evaluateExpression(parseText(text), {
    resolve: ({ name }) => ({
      value: name === "var" ? scope.var : createUnknownVariableFailure(scope, name),
      consumedStepCount: 0,
    }),
    getFunction(call) {
      const definition = functions.get(stripCoreNamespace(call.name));
      if (!definition) return createUnknownFunctionFailure(call);
      const { signature } = definition;
      const isUnknown = isPlan && signature.impure === "unknown";
      return isUnknown ? withBody(signature, () => new Unknown(signature.returns, NOT_NULL)) : definition;
    },
    onBranch,
  });
}
