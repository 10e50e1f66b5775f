// The interface to `runtime/providers`, which computes what a provider would with no API call.
import { defineFunction } from "../functions/core/define.js";
import type { Value } from "../values/model.js";
import { anyType } from "../values/types.js";
import { DYNAMIC } from "../values/values.js";
import { unmarkDeep } from "../values/walk.js";
import type { ModuleInstance } from "./instance.js";
import type { Attributes } from "./known.js";

/**
 * A `known` function that also receives the arguments of the instance's `provider` block, if there is one. As in
 * Terraform, a provider receives no marks. The `body` of a data source is wholly known.
 */
export type ProviderRule = (body: Attributes, provider: Attributes | undefined) => Attributes | undefined;

export interface RuleInfo {
  readonly rules?: readonly ProviderRule[];
  /** The name of the provider configuration in the resource's module, such as `aws` or `aws.east`. */
  readonly provider?: string;
}

/** Stores the arguments of a `provider` block under each of `names`, which are keys of `ModuleEvaluation.providers`. */
export function configureProvider({ evaluation }: ModuleInstance, names: readonly string[], body: Value): void {
  const configuration = unmarkDeep(body) as Attributes;
  for (const name of names) evaluation.providers.set(name, configuration);
}

export function applyRules(
  { evaluation, staticPrefix }: ModuleInstance,
  { rules, provider }: RuleInfo,
  body: Attributes,
): Attributes | undefined {
  if (!rules) return undefined;
  const [unmarked, settings] = [unmarkDeep(body) as Attributes, evaluation.providers.get(staticPrefix + provider)];
  const results = rules.flatMap((rule) => rule(unmarked, settings) ?? []);
  return results.length > 0 ? Object.assign({}, ...results) : undefined;
}

/** Stands for each provider function that is neither built in nor in the `functions` option. */
export const callUnknownProviderFunction = /* @__PURE__ */ defineFunction(
  {
    name: "provider function",
    parameters: [],
    rest: { name: "argument", type: anyType, nullable: true, unknown: "all" },
    returns: anyType,
    nullable: true,
    // These make generated code expect a result that is not plain data.
    impure: "known",
    addsMarks: true,
    infallible: true,
  },
  () => DYNAMIC,
);
