import { parseAddress } from "../../runtime/module/address.js";
import type { InstanceKey, PlannedResource } from "../../runtime/module/model.js";
import { compareStrings } from "../../runtime/support/strings.js";
import type { ModuleConfigNode } from "../config/index.js";

interface ModuleCallStep {
  readonly name: string;
  readonly key: InstanceKey;
}

/** Parses an address such as `module.a[0].module.b["x"]`. Returns undefined if `moduleAddress` is malformed. */
export function parseModuleAddress(moduleAddress: string): ModuleCallStep[] | undefined {
  if (moduleAddress === "") return [];
  const parsed = parseAddress(`${moduleAddress}.type.name`);
  const words = parsed?.address.split(".");
  return parsed?.keys.slice(0, -1).map((key, index) => ({ name: words![2 * index + 1], key }));
}

export function findModuleConfig(
  root: ModuleConfigNode,
  calls: readonly ModuleCallStep[],
): ModuleConfigNode | undefined {
  return calls.reduce<ModuleConfigNode | undefined>((config, { name }) => config?.children.get(name), root);
}

function compareSteps(a: ModuleCallStep, b: ModuleCallStep): number {
  if (a.name !== b.name) return compareStrings(a.name, b.name);
  return typeof a.key === "string" ? compareStrings(a.key, `${b.key}`) : (a.key ?? 0) - Number(b.key ?? 0);
}

/** Sorts `resources` as Terraform does: by module depth first, data sources before managed resources, and `[2]` before `[10]`. */
export function sortInPlanOrder(resources: readonly PlannedResource[]): PlannedResource[] {
  const keyed = resources.map((resource) => ({ resource, calls: parseModuleAddress(resource.moduleAddress)! }));
  keyed.sort(
    (a, b) =>
      a.calls.length - b.calls.length ||
      a.calls.reduce((order, call, index) => order || compareSteps(call, b.calls[index]), 0) ||
      compareStrings(a.resource.mode, b.resource.mode) ||
      compareStrings(a.resource.type, b.resource.type) ||
      compareSteps(a.resource, b.resource),
  );
  return keyed.map(({ resource }) => resource);
}

/** Returns the address of a module instance or a configuration node, which is empty for the root. */
export const getModuleAddress = ({ prefix }: { readonly prefix: string }): string => prefix.slice(0, -1);
