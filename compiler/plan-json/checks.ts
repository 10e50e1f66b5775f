// The `checks` of a plan: the status of each declaration that has rules, and of each of its instances.
import { INVALID_CONDITION_RESULT } from "../../runtime/errors/catalogue.js";
import { formatAddress } from "../../runtime/module/instance.js";
import { getRuleFailureMessage } from "../../runtime/operations/validation.js";
import { compareStrings } from "../../runtime/support/strings.js";
import type { CheckRule, GraphNode, ModuleConfigNode } from "../config/index.js";
import { getLocation } from "../diagnostics/source-file.js";
import type { RuleResult } from "../interpret/scope.js";
import { getModuleAddress } from "../planner/address.js";
import { omitEmptyFields, type JsonObject } from "./values.js";

/** The first of these that any rule or instance has is the status of the whole. */
const STATUS_PRECEDENCE: readonly RuleResult["status"][] = ["error", "fail", "unknown"];

/** Collects the results of the rules of one run. */
export class CheckResults {
  readonly #results = new Map<ModuleConfigNode, Map<CheckRule, RuleResult[]>>();

  readonly add = (result: RuleResult): void => {
    const byRule = this.#results.getOrInsertComputed(result.scope.frame.config, () => new Map());
    byRule.getOrInsert(result.rule, []).push(result);
  };

  /** Returns the results of `rules` in all instances of `config`. */
  get(config: ModuleConfigNode, rules: readonly CheckRule[]): RuleResult[] {
    return rules.flatMap((rule) => this.#results.get(config)?.get(rule) ?? []);
  }
}

/** Returns the rules of `node`, and the fields that identify its declaration. */
function describeCheckable({ kind, declaration }: GraphNode): [readonly CheckRule[], JsonObject] | [] {
  if (kind === "validation") return [declaration.validations, { kind: "var" }];
  if (kind === "output") return [declaration.preconditions, { kind: "output_value" }];
  if (kind === "check") return [declaration.assertions, { kind }];
  if (kind !== "resource") return [];
  const { mode, type, preconditions, postconditions } = declaration;
  return [[...preconditions, ...postconditions], { kind, mode: mode === "resource" ? "managed" : mode, type }];
}

function combineStatuses(results: readonly RuleResult[]): RuleResult["status"] {
  return STATUS_PRECEDENCE.find((status) => results.some((result) => result.status === status)) ?? "pass";
}

function encodeInstance(address: string, results: readonly RuleResult[]): JsonObject {
  const { frame, instanceKey } = results[0].scope;
  const problems = results
    .filter(({ status }) => status === "fail")
    .map(({ rule, message }) => ({
      message: getRuleFailureMessage(false, message, INVALID_CONDITION_RESULT, getLocation(rule.condition))!,
    }));
  return {
    address: {
      to_display: address,
      ...omitEmptyFields({ module: getModuleAddress(frame.instance) }),
      ...(instanceKey !== undefined && { instance_key: instanceKey }),
    },
    status: combineStatuses(results),
    ...omitEmptyFields({ problems }),
  };
}

export function encodeChecks(order: readonly GraphNode[], checkResults: CheckResults): JsonObject[] {
  const checks = order.flatMap((node) => {
    const [rules, fields] = describeCheckable(node);
    if (!rules?.length) return [];
    const { scope, declaration } = node;
    const results = checkResults.get(scope, rules);
    const instances = Map.groupBy(results, ({ scope: { frame, instanceKey } }) =>
      formatAddress(frame.instance, declaration.address, instanceKey),
    );
    const addresses = [...instances.keys()].sort(compareStrings);
    return {
      address: {
        ...fields,
        ...omitEmptyFields({ module: getModuleAddress(scope) }),
        name: declaration.name,
        to_display: scope.prefix + declaration.address,
      },
      status: combineStatuses(results),
      ...omitEmptyFields({ instances: addresses.map((address) => encodeInstance(address, instances.get(address)!)) }),
    };
  });
  return checks.sort((a, b) => compareStrings(a.address.to_display, b.address.to_display));
}
