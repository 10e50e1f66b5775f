// Builds the `VariablesError` that reports all invalid input variables of one evaluation.
import { INVALID_VALUE_FOR_INPUT_VARIABLE } from "../errors/catalogue.js";
import { VariablesError } from "../errors/variables-error.js";
import type { FieldPath, VariableInputError } from "../host/decode-variable.js";
import type { InputTypeError } from "../host/input-error.js";
import { HclError, toRange } from "../support/error.js";
import { formatPathStep } from "../support/message-format.js";
import { addCallTrace } from "./call-trace.js";
import type { ModuleEvaluation, VariableDiagnostic } from "./instance.js";
import { getInstanceCallFrames, type EvaluationNode } from "./node.js";
import { VariableValueError } from "./values.js";

interface FieldDiagnostic extends VariableDiagnostic {
  readonly path?: FieldPath;
}

/**
 * Returns a diagnostic for each invalid field. A sensitive variable has only one, without the path, which can contain
 * map keys, and without any reason that quotes the value.
 */
export function createInputTypeDiagnostics(
  { nodeIndex, module }: ModuleEvaluation,
  [, , location, , role]: EvaluationNode,
  error: InputTypeError,
): FieldDiagnostic[] {
  const errorKind = error instanceof VariableValueError ? error.errorKind : INVALID_VALUE_FOR_INPUT_VARIABLE;
  const createDiagnostic = (pathText: string, reason: string, path?: FieldPath): FieldDiagnostic => {
    const message = pathText ? `At ${pathText}, ${reason}.` : `${reason[0].toUpperCase()}${reason.slice(1)}.`;
    return { nodeIndex, module, errorKind, message, location, path };
  };
  if (role === "sensitiveVariable") {
    const redactedReason = "the sensitive value is not convertible to the variable's type; the cause is redacted";
    return [createDiagnostic("", error.quotesData ? redactedReason : error.reason)];
  }
  const { fieldErrors = [] } = error as VariableInputError;
  if (fieldErrors.length === 0) return [createDiagnostic(error.path, error.reason)];
  return fieldErrors.map(({ path, reason }) => createDiagnostic(path.map(formatPathStep).join(""), reason, path));
}

/** The result has one entry in `problems`, and one in `diagnostics`, for each of `diagnostics`. */
export function createVariablesError(
  diagnostics: readonly FieldDiagnostic[],
  nodes: readonly EvaluationNode[],
): VariablesError {
  const problems = diagnostics.map(
    ({ nodeIndex, module, errorKind: { code, summary }, message, location, path = [] }) => {
      const variable = nodes[nodeIndex][5] as string;
      return {
        variable,
        address: `${module.prefix}var.${variable}`,
        path,
        code,
        summary,
        message,
        range: toRange(location),
      };
    },
  );
  const addTrace = <Thrown>(error: Thrown, index: number): Thrown =>
    addCallTrace(error, getInstanceCallFrames(diagnostics[index].module, nodes));
  const error = addTrace(new VariablesError(problems, diagnostics[0].location), 0);
  if (problems.length === 1) return error;
  // Lazy, since each error captures a stack trace and there can be a problem for each module instance.
  let errors: HclError[] | undefined;
  return Object.defineProperty(error, "diagnostics", {
    get: () =>
      (errors ??= problems.map((problem, index) =>
        addTrace(new HclError(problem, `${problem.address}: ${problem.message}`, diagnostics[index].location), index),
      )),
  });
}
