// The resources whose planned changes invalidate the prior state of another.
import type { InstanceKey } from "../../runtime/module/model.js";
import { listDeferringResources } from "../config/data-dependencies.js";
import type { GraphNode, Resource } from "../config/index.js";
import { getStaticKey } from "../config/traversals.js";
import type { Expression } from "../syntax/ast.js";
import { findReferences } from "../syntax/references.js";

/** An element of `replace_triggered_by`. */
export interface Trigger {
  /** The address of the referenced resource within the same module. */
  readonly address: string;
  /** Absent if the reference has no index. Receives the key of the instance that declares the trigger. */
  readonly getKey?: (instanceKey: InstanceKey) => InstanceKey;
  readonly attribute?: string;
}

function decodeTrigger(expression: Expression): Trigger {
  const { root, steps } = findReferences(expression)[0];
  let getKey: Trigger["getKey"];
  let attribute: string | undefined;
  // The steps are visited outermost first, down to the one that names the resource.
  for (let node = expression; node !== steps[0] && "target" in node; node = node.target) {
    if (node.kind === "attribute") [attribute, getKey] = [node.name, undefined];
    else if (node.kind === "index") {
      const key = getStaticKey(node);
      // Terraform allows only `count.index` and `each.key` beside literals.
      getKey = (instanceKey) => key ?? instanceKey;
    }
  }
  return { address: `${root.name}.${steps[0] && getStaticKey(steps[0])}`, getKey, attribute };
}

export function getReplacementTriggers({ replaceTriggeredBy }: Resource): Trigger[] {
  return replaceTriggeredBy.filter((expression) => findReferences(expression).length > 0).map(decodeTrigger);
}

/** The addresses, without keys, of the resources whose changes replace a resource or defer the read of a data source. */
export function listInvalidatingResources(node: GraphNode): string[] {
  const { kind, declaration, scope } = node;
  if (kind !== "resource" || declaration.mode === "ephemeral") return [];
  if (declaration.mode === "resource") {
    const addresses = getReplacementTriggers(declaration).map(({ address }) => address);
    return addresses.filter((address) => scope.module.resources.has(address)).map((address) => scope.prefix + address);
  }
  return listDeferringResources(node).map(({ scope, declaration }) => scope.prefix + declaration.address);
}
