// `count`, `for_each` and `enabled`, of resources and of module calls.
import { countEnabledInstances } from "../../runtime/module/enabled.js";
import { checkInstanceLimit, expandCount, expandForEach } from "../../runtime/module/index.js";
import type { InstanceKey } from "../../runtime/module/model.js";
import { toInt64Precision } from "../../runtime/numbers/index.js";
import { getCollectionEntries, type CollectionEntries } from "../../runtime/operations/loops.js";
import { setOwnProperty } from "../../runtime/support/records.js";
import type { Value } from "../../runtime/values/model.js";
import type { Expansion } from "../config/index.js";
import { unwrapAt, type Scope } from "./scope.js";

/**
 * Calls `evaluateInstance` for each instance, with `count` or `each` bound in its scope. Returns its result, or under
 * an `expansion` a tuple or object of them.
 */
export function evaluateInstances(
  expansion: Expansion | undefined,
  scope: Scope,
  evaluateInstance: (instanceScope: Scope, key: InstanceKey) => Value,
): Value {
  if (!expansion) return evaluateInstance(scope, undefined);
  const { kind, expression } = expansion;
  const { instance } = scope.frame;
  const argument = scope.evaluate(expression);
  if (kind === "enabled") {
    const isEnabled = unwrapAt(countEnabledInstances(argument), expression) > 0;
    scope.onBranch?.(expression, isEnabled ? "some" : "none");
    return isEnabled ? evaluateInstance(scope, undefined) : null;
  }
  if (kind === "count") {
    const length = unwrapAt(expandCount(instance, argument), expression);
    scope.onBranch?.(expression, length > 0 ? "some" : "none");
    const instances: Value[] = [];
    for (let index = 0; index < length; index++)
      instances.push(evaluateInstance(scope.bind("count", { index: toInt64Precision(index) }, index), index));
    return instances;
  }
  const entries = unwrapAt(expandForEach(instance, argument), expression);
  checkInstanceLimit(instance, entries);
  const keys = (getCollectionEntries(entries, true) as CollectionEntries).keys as string[];
  scope.onBranch?.(expression, keys.length > 0 ? "some" : "none");
  const instances: Record<string, Value> = {};
  for (const key of keys)
    setOwnProperty(instances, key, evaluateInstance(scope.bind("each", { key, value: entries[key] }, key), key));
  return instances;
}
