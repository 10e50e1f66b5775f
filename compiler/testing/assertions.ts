// The `assert` blocks of a run.
import { INVALID_CONDITION_RESULT, INVALID_ERROR_MESSAGE } from "../../runtime/errors/catalogue.js";
import { convertToStringPreservingMarks } from "../../runtime/operations/coerce.js";
import { getRuleFailureMessage } from "../../runtime/operations/validation.js";
import { HclError } from "../../runtime/support/error.js";
import { getOwnProperty } from "../../runtime/support/records.js";
import { Unknown, type Value } from "../../runtime/values/model.js";
import { DYNAMIC, isNull, unmark } from "../../runtime/values/values.js";
import type { CheckRule } from "../config/index.js";
import * as messages from "../diagnostics/messages/tests.js";
import { getLocation, type Span } from "../diagnostics/source-file.js";
import { evaluateExpression, unwrapResult, type EvaluationEnvironment } from "../evaluate/index.js";
import { unwrapAt, type Scope } from "../interpret/scope.js";
import { findReferences } from "../syntax/references.js";
import { createAssertionError } from "./assertion-error.js";
import type { RunInputs, TestVariables } from "./variables.js";

/**
 * Extends `scope`, that of the root module, with `output`, `run` and the variables that only the test file has. An
 * object that a failure left unevaluated is unknown.
 */
export function createAssertionEnvironment(
  scope: Scope,
  outputs: Readonly<Record<string, Value>>,
  inputs: RunInputs,
  variables: TestVariables,
): EvaluationEnvironment {
  function readTestValue(rootName: string, step: Span, name: string): Value | undefined {
    if (rootName === "run") return variables.getRunOutputs(name, step);
    if (rootName === "var") return scope.frame.config.module.variables.has(name) ? undefined : inputs.values.get(name);
    if (rootName === "ephemeral") throw messages.createEphemeralAssertionError(step);
    if (rootName !== "output") return undefined;
    const value = getOwnProperty(outputs, name);
    if (value === undefined) throw messages.createUndeclaredOutputError(step, name);
    return value;
  }

  return {
    getFunction: scope.getFunction,
    resolve(root, steps) {
      const [step] = steps;
      const testValue = step?.kind === "attribute" ? readTestValue(root.name, step, step.name) : undefined;
      if (testValue !== undefined) return { value: testValue, consumedStepCount: 1 };
      const { value = DYNAMIC, consumedStepCount } = scope.resolve(root, steps);
      return { value, consumedStepCount };
    },
  };
}

/** Returns the error of a false assertion. Throws any other error, even one in the message of a true assertion. */
function evaluateAssertion(
  { condition, errorMessage }: CheckRule,
  environment: EvaluationEnvironment,
): HclError | undefined {
  const [result, message] = [condition, errorMessage].map((expression) => {
    // An invalid reference is an error even inside `try` or an untaken branch.
    for (const { node } of findReferences(expression)) evaluateExpression(node, environment);
    return unwrapResult(evaluateExpression(expression, environment));
  });
  if (isNull(message)) throw messages.createNullErrorMessageError(errorMessage);
  unwrapAt(convertToStringPreservingMarks(message, INVALID_ERROR_MESSAGE), errorMessage);
  if (unmark(result) instanceof Unknown) throw messages.createUnknownConditionError(condition);
  const failureMessage = getRuleFailureMessage(result, message, INVALID_CONDITION_RESULT, getLocation(condition));
  return failureMessage === undefined ? undefined : createAssertionError(condition, failureMessage, environment);
}

/** Evaluates every assertion, and returns the false ones as `failures` and those that have no result as `errors`. */
export function evaluateAssertions(
  assertions: readonly CheckRule[],
  environment: EvaluationEnvironment,
): { failures: HclError[]; errors: HclError[] } {
  const failures: HclError[] = [];
  const errors: HclError[] = [];
  for (const assertion of assertions) {
    try {
      const failure = evaluateAssertion(assertion, environment);
      if (failure) failures.push(failure);
    } catch (error) {
      if (!(error instanceof HclError)) throw error;
      errors.push(...error.diagnostics);
    }
  }
  return { failures, errors };
}
