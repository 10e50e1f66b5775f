// Formats and looks up the addresses in `import`, `moved` and `removed` blocks.
import { formatInstanceKey } from "../../runtime/module/address.js";
import type { AddressStep, Expansion, ModuleCall, ModuleConfigNode, Resource } from "./model.js";

export const formatSteps = (steps: readonly AddressStep[]): string =>
  steps.map(({ name, key }) => name + formatInstanceKey(key)).join(".");

export const isModuleStep = ({ name }: Pick<AddressStep, "name">): boolean => name.startsWith("module.");

/** Returns the argument that gives instances their keys. Under `enabled`, the one instance has none. */
export const getInstanceKeyKind = (expansion: Expansion | undefined): "count" | "for_each" | undefined =>
  expansion?.kind === "enabled" ? undefined : expansion?.kind;

/** Returns the resource or module call at `steps` from `scope`, and the module that declares it. Ignores instance keys. */
export function findDeclaration(
  scope: ModuleConfigNode,
  [step, ...remainingSteps]: readonly Pick<AddressStep, "name">[],
): { scope: ModuleConfigNode; declaration: Resource | ModuleCall } | undefined {
  const child = isModuleStep(step) ? scope.children.get(step.name.slice("module.".length)) : undefined;
  if (remainingSteps.length > 0) return child && findDeclaration(child, remainingSteps);
  const declaration = child?.caller!.call ?? scope.module.resources.get(step.name);
  return declaration && { scope, declaration };
}

/** Yields `scope` and its descendants, in preorder. */
export function* listModuleNodes(scope: ModuleConfigNode): Generator<ModuleConfigNode> {
  yield scope;
  for (const child of scope.children.values()) yield* listModuleNodes(child);
}
