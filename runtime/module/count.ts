import { unwrapOrThrow } from "../errors/failure.js";
import { consumeBudget } from "../support/budget.js";
import type { SourceLocation } from "../support/error.js";
import type { Value } from "../values/model.js";
import { expandCount } from "./expansion.js";
import type { ModuleInstance } from "./instance.js";

/**
 * Returns the results of `createInstance` for each index below `countArgument`, and charges `instanceCost` for each.
 * It is a callback so that the engine does not compile the body of a resource that has no instances.
 */
export function createCountedInstances<Instance>(
  module: ModuleInstance,
  countArgument: Value,
  location: SourceLocation,
  instanceCost: number,
  createInstance: (countIndex: number) => Instance,
): Instance[] {
  const count = unwrapOrThrow(expandCount(module, countArgument), location);
  consumeBudget(count * instanceCost);
  const instances: Instance[] = [];
  for (let countIndex = 0; countIndex < count; countIndex++) instances.push(createInstance(countIndex));
  return instances;
}
