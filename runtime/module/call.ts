import { INVALID_CONTEXT, INVALID_KNOWN_VALUE, INVALID_VALUE_FOR_INPUT_VARIABLE } from "../errors/catalogue.js";
import { decodeAny } from "../host/decode-deep.js";
import { decodeFields, decodeString } from "../host/decode-shallow.js";
import { InputTypeError, type Decoder } from "../host/input-error.js";
import { toHostValue } from "../host/output.js";
import { HclError, type DiagnosticKind } from "../support/error.js";
import { quoteString } from "../support/message-format.js";
import { mapRecord } from "../support/records.js";
import { formatSuggestion } from "../support/suggest.js";
import type { Value } from "../values/model.js";
import { evaluateGraph } from "./graph.js";
import { ModuleEvaluation, type ModuleInstance } from "./instance.js";
import { ResourceOverrides, type AttributeFunction } from "./known.js";
import type { EvaluationNode } from "./node.js";
import { omitNullArguments } from "./resources.js";

const CONTEXT_PROPERTY_NAMES = ["known", "workspace"];

export function decodeArgument<T>(
  decode: Decoder<T>,
  value: unknown,
  errorKind: DiagnosticKind,
  name: string,
): T | null {
  try {
    return decode(value ?? null);
  } catch (thrown) {
    if (!(thrown instanceof InputTypeError)) throw thrown;
    throw new HclError(errorKind, `At ${name}${thrown.path}, ${thrown.reason}.`);
  }
}

/** Does not quote a string in its error: it may be a secret, such as the unparsed text of a `.tfvars` file. */
export function decodeObject(value: unknown): Record<string, unknown> | null {
  if (typeof value === "string") throw new InputTypeError("an object is required; received a string");
  return decodeFields(value);
}

export function decodeOverrides(value: unknown): Record<string, Value | AttributeFunction> {
  const known = decodeObject(value) ?? {};
  const data = decodeAny(mapRecord(known, (entry) => (typeof entry === "function" ? null : entry)));
  return mapRecord(data as Record<string, Value>, (attributes, address): Value | AttributeFunction => {
    const compute = known[address];
    if (typeof compute !== "function") return attributes;
    const name = `the result of known[${quoteString(address)}]`;
    return (body) => decodeArgument(decodeAny, compute(toHostValue(body)), INVALID_KNOWN_VALUE, name);
  });
}

/** Evaluates `nodes` on the host's `variables` and `context`, and returns the root module's instance. */
export function callModule(nodes: readonly EvaluationNode[], variables: unknown, context: unknown): ModuleInstance {
  const contextProperties = decodeArgument(decodeObject, context, INVALID_CONTEXT, "the second argument") ?? {};
  for (const name of Object.keys(contextProperties)) {
    if (CONTEXT_PROPERTY_NAMES.includes(name)) continue;
    const detail = `The context accepts only "known" and "workspace"; received ${quoteString(name)}.${formatSuggestion(name, CONTEXT_PROPERTY_NAMES)}`;
    throw new HclError(INVALID_CONTEXT, detail);
  }
  const evaluation = new ModuleEvaluation(
    decodeArgument(decodeObject, variables, INVALID_VALUE_FOR_INPUT_VARIABLE, "the first argument") ?? {},
    new ResourceOverrides(decodeArgument(decodeOverrides, contextProperties.known, INVALID_KNOWN_VALUE, "known")!),
    decodeArgument(decodeString, contextProperties.workspace, INVALID_CONTEXT, "workspace") ?? "default",
  );
  evaluateGraph(evaluation, nodes);
  return evaluation.root;
}

/** Returns the arguments of each managed instance as host values. An address has a dot, so it is never `__proto__`. */
export function getHostResources({ evaluation }: ModuleInstance): Record<string, unknown> {
  const resources: Record<string, unknown> = {};
  for (const { address, values } of evaluation.resources) resources[address] = toHostValue(values);
  return resources;
}

/** Returns the arguments of each data source instance, and the attributes that are known, as host values. */
export function getHostData({ evaluation }: ModuleInstance): Record<string, Record<string, unknown>> {
  const entries = evaluation.dataSources.map(({ address, values, computed }) => [
    address,
    toHostValue(omitNullArguments({ ...computed, ...values })),
  ]);
  return Object.fromEntries(entries);
}
