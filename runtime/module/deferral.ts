// Decides whether Terraform reads a data source during the plan or only during apply.
import { consumeBudget } from "../support/budget.js";
import { isWhollyKnown } from "../values/walk.js";
import type { Body } from "./arguments.js";
import type { ModuleInstance } from "./instance.js";
import type { Deferral } from "./model.js";

/** The managed resources whose changes defer a data source, as addresses without keys. */
export interface DeferralInfo {
  /** Those of the same module, relative to it. A change in another instance of that module is irrelevant. */
  readonly localDependencies?: readonly string[];
  readonly externalDependencies?: readonly string[];
}

export function hasPendingDependency(
  module: ModuleInstance,
  { localDependencies = [], externalDependencies = [] }: DeferralInfo,
): boolean {
  const { changes } = module.evaluation;
  consumeBudget(localDependencies.length + externalDependencies.length);
  return (
    localDependencies.some((address) => changes.get(module.staticPrefix + address)?.has(module)) ||
    externalDependencies.some((address) => changes.has(address))
  );
}

export function findDeferral(module: ModuleInstance, info: DeferralInfo, body: Body): Deferral | undefined {
  if (!isWhollyKnown(body)) return "read_because_config_unknown";
  return hasPendingDependency(module, info) ? "read_because_dependency_pending" : undefined;
}
