import { createError, EvaluationFailure } from "../../errors/failure.js";
import type { SourceLocation } from "../../support/error.js";

interface Named {
  readonly name: string;
}

/** The subset of `HclFunction` that error messages use. */
export interface FunctionNames {
  readonly signature: Named & { readonly parameters: readonly Named[]; readonly rest?: Named };
}

/** Substitutes for an inlined function in error messages, so that a bundle omits the function's body. */
export function createFunctionNames(name: string, ...parameterNames: string[]): FunctionNames {
  const parameters = parameterNames.map((name) => ({ name }));
  return { signature: { name, parameters, rest: parameters.at(-1) } };
}

/** Completes the clause in `failure.detail` to a sentence that names the function and the invalid parameter. */
export function addFunctionContext({ signature }: FunctionNames, failure: EvaluationFailure): EvaluationFailure {
  const { errorKind, operand } = failure;
  const parameter = operand === undefined ? undefined : (signature.parameters.at(operand) ?? signature.rest);
  const subject = parameter ? `Invalid "${parameter.name}" argument to ${signature.name}` : `${signature.name} failed`;
  return new EvaluationFailure(errorKind, () => `${subject}: ${failure.detail.replace(/\.$/, "")}.`, operand);
}

/** Returns `result`, or throws it as an `HclError` at `location` if it is a failure. */
export function unwrapCallResult<T>(result: T | EvaluationFailure, callee: FunctionNames, location: SourceLocation): T {
  if (result instanceof EvaluationFailure) throw createError(addFunctionContext(callee, result), location);
  return result;
}
