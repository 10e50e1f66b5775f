// The `relevant_attributes` of a plan: the attributes of resources that its changes are computed from.
import { formatAddress } from "../../runtime/module/instance.js";
import { getOwnProperty } from "../../runtime/support/records.js";
import { compareStrings } from "../../runtime/support/strings.js";
import { isNull } from "../../runtime/values/values.js";
import type { Resource, ResourceBody } from "../config/index.js";
import { getStaticKey } from "../config/traversals.js";
import type { ModuleFrame } from "../interpret/scope.js";
import { getModuleAddress } from "../planner/address.js";
import type { Expression } from "../syntax/ast.js";
import { findReferences, type Reference } from "../syntax/references.js";
import type { TraversalStep } from "../syntax/traversal.js";
import { findResource, listBodyExpressions, splitModuleReference } from "./references.js";
import type { ResourceInstance } from "./resources.js";
import type { PlanRun } from "./run.js";
import type { JsonObject } from "./values.js";

/** `steps` follow the name of `resource` in a reference. */
function describeAttribute({ instance }: ModuleFrame, resource: Resource, steps: readonly TraversalStep[]): JsonObject {
  const path = steps.map((step) => getStaticKey(step)!);
  const key = steps[0]?.kind === "index" ? path.shift() : undefined;
  // The path ends at an attribute that has no static type.
  const { attributes, blocks } = resource.provider.schema ?? { attributes: {}, blocks: {} };
  const isTyped =
    getOwnProperty(blocks, `${path[0]}`) ?? (getOwnProperty(attributes, `${path[0]}`)?.type.kind ?? "any") !== "any";
  return { resource: formatAddress(instance, resource.address, key), attribute: isTyped ? path : path.slice(0, 1) };
}

function listAttributeExpressions(body: ResourceBody, attributeName: string): Expression[] {
  return listBodyExpressions({
    ...body,
    arguments: body.arguments.filter(({ name }) => name === attributeName),
    blocks: body.blocks.filter(({ type }) => type === attributeName),
  });
}

/** Follows the references of `changedInstances` and of all non-null outputs through all declarations. */
export function encodeRelevantAttributes(run: PlanRun, changedInstances: readonly ResourceInstance[]): JsonObject[] {
  const { frames } = run;
  const framesByParent = Map.groupBy(frames.values(), ({ instance }) => instance.parent);
  const attributes = new Map<string, JsonObject>();
  const references = new Map<Expression, Reference[]>();
  const visited = new Map<ModuleFrame, Set<object>>();
  const pending: [ModuleFrame, Expression][] = [];

  function markVisited(frame: ModuleFrame, node: object): boolean {
    const nodes = visited.getOrInsertComputed(frame, () => new Set());
    return nodes.size < nodes.add(node).size;
  }

  function addExpression(frame: ModuleFrame, expression: Expression | undefined): void {
    if (expression && markVisited(frame, expression)) pending.push([frame, expression]);
  }

  function addResource(frame: ModuleFrame, resource: Resource): void {
    if (!markVisited(frame, resource)) return;
    for (const expression of listBodyExpressions(resource.body)) addExpression(frame, expression);
  }

  function followOutputs({ config, instance }: ModuleFrame, reference: Reference): void {
    const { callName, key, outputName } = splitModuleReference(reference);
    for (const child of framesByParent.get(instance) ?? []) {
      if (child.config !== config.children.get(callName) || (key !== undefined && key !== child.instance.key)) continue;
      for (const { name, value } of child.config.module.outputs.values())
        if (outputName === undefined || outputName === name) addExpression(child, value);
    }
  }

  function followReference(frame: ModuleFrame, reference: Reference): void {
    const { config, instance } = frame;
    const { root, steps } = reference;
    const name = `${steps[0] && getStaticKey(steps[0])}`;
    if (root.name === "local") return addExpression(frame, config.module.locals.get(name)?.value);
    if (root.name === "module") return followOutputs(frame, reference);
    if (root.name === "var") {
      const argument = config.caller?.call.arguments.get(name);
      return argument && addExpression(frames.get(getModuleAddress(instance.parent!))!, argument.value);
    }
    const [resource, attributeSteps] = findResource(reference, config.module);
    if (!resource || resource.mode === "ephemeral") return;
    const attribute = describeAttribute(frame, resource, attributeSteps);
    attributes.set(JSON.stringify(attribute), attribute);
    const attributeName = attributeSteps.find((step) => step.kind === "attribute")?.name;
    if (attributeName === undefined) return addResource(frame, resource);
    for (const expression of listAttributeExpressions(resource.body, attributeName)) addExpression(frame, expression);
  }

  for (const { frame, resource } of changedInstances) addResource(frame, resource);
  for (const frame of frames.values()) {
    for (const [name, value] of Object.entries(frame.outputs))
      if (!isNull(value)) addExpression(frame, frame.config.module.outputs.get(name)!.value);
  }
  for (const [frame, expression] of pending)
    for (const reference of references.getOrInsertComputed(expression, findReferences))
      followReference(frame, reference);
  return [...attributes.keys()].sort(compareStrings).map((key) => attributes.get(key)!);
}
