// Resolves the function of a call for the evaluator: a host function, or a built-in bound to its external resources.
import type { EvaluationFailure } from "../../runtime/errors/failure.js";
import { withBody, type HclFunction } from "../../runtime/functions/core/define.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import { Unknown, type Type } from "../../runtime/values/model.js";
import { NOT_NULL } from "../../runtime/values/values.js";
import { createUnavailableHostFunctionError } from "../diagnostics/messages/sources.js";
import type { RootedFileReader } from "../files/rooted-reader.js";
import { createUnknownFunctionFailure } from "../signatures/lookup.js";
import type { FunctionRegistry } from "../signatures/registry.js";
import type { FunctionTraits } from "../signatures/traits.js";
import type { Call } from "../syntax/ast.js";

export type FunctionResolver = (call: Call) => HclFunction | EvaluationFailure;

export type TemplateFunctionName = "templatefile" | "templatestring";

/** Everything that a call can use besides its arguments. */
export interface FunctionResources {
  readonly builtIns: FunctionRegistry;
  readonly limits: Limits;
  readonly hostFunctions: ReadonlyMap<
    string,
    { readonly definition: HclFunction; readonly missingProperty?: "implementation" | "import" }
  >;
  /** Absent if the source has no directory. */
  readonly fileReader?: RootedFileReader;
  /** If set, functions such as `timestamp` return unknown values. */
  readonly isPlan?: boolean;
  /** Called with the root-relative `path` of each file whose contents `call` returns or renders. */
  readonly onFileRead?: (call: Call, path: string, contents: string) => void;
  /** Set inside a template: the function that renders it. */
  readonly enclosingTemplateFunction?: TemplateFunctionName;
}

/** The rule of a function with `usesExternalResources`. It has the binder, so that the binder loads with its group. */
export interface BindableRule extends FunctionTraits {
  readonly bindResources?: (
    call: Call,
    definition: HclFunction,
    resources: FunctionResources,
  ) => HclFunction | EvaluationFailure;
}

function resolveFunction(call: Call, resources: FunctionResources): HclFunction | EvaluationFailure {
  const host = resources.hostFunctions.get(call.name);
  if (host?.missingProperty) throw createUnavailableHostFunctionError(call, call.name, host.missingProperty);
  if (host) return host.definition;
  const builtIn = resources.builtIns.get(call.name);
  if (!builtIn) return createUnknownFunctionFailure(call);
  const { definition } = builtIn;
  const { bindResources }: BindableRule = builtIn.rule;
  if (bindResources) return bindResources(call, definition, resources);
  const { signature } = definition;
  return resources.isPlan && signature.impure === "unknown"
    ? withBody(signature, () => new Unknown(signature.returns as Type, NOT_NULL))
    : definition;
}

/** Returns the `getFunction` of an `EvaluationEnvironment`. It resolves each call once. */
export function createFunctionResolver(resources: FunctionResources): FunctionResolver {
  const functions = new WeakMap<Call, HclFunction | EvaluationFailure>();
  const resolveCall = (call: Call): HclFunction | EvaluationFailure => resolveFunction(call, resources);
  return (call) => functions.getOrInsertComputed(call, resolveCall);
}
