// Finds the attributes of each resource that a module can read, so that generated code omits the schema of the others.
import type { Expression, TemplateFor } from "../syntax/ast.js";
import { getChildNodes } from "../syntax/references.js";
import { splitTraversal } from "../syntax/traversal.js";
import { getInstanceKeyKind } from "./addresses.js";
import type { CheckRule, Module, Resource, ResourceBody } from "./model.js";

export interface AttributeReads {
  readonly names: Set<string>;
  /** Set if an instance is used as a whole, so that any attribute can be read. */
  isWhole: boolean;
}

/** A resource that is never referenced has no entry. */
type ModuleReads = Map<Resource, AttributeReads>;

const createEmptyReads = (): AttributeReads => ({ names: new Set(), isWhole: false });

/** The steps of a traversal as names, with undefined for an index or a splat. */
export function splitNames(node: Expression): { root: Expression; names: (string | undefined)[]; keys: Expression[] } {
  const { base, steps } = splitTraversal(node);
  const names = steps.map((step) => (step.kind === "attribute" ? step.name : undefined));
  const keys = steps.flatMap((step) => (step.kind === "index" ? step.key : []));
  if (base.kind !== "splat") return { root: base, names, keys };
  const [target, each] = [splitNames(base.target), splitNames(base.each)];
  // The steps after a splat apply to its result, so they name no attribute of an instance.
  return {
    root: target.root,
    names: [...target.names, undefined, ...each.names],
    keys: [...target.keys, ...each.keys, ...keys],
  };
}

/** Returns the resource that a traversal from `rootName` refers to, and the `names` that follow its address. */
export function resolveResourcePath(
  { resources }: Module,
  rootName: string,
  names: readonly (string | undefined)[],
  self?: Resource,
): { resource: Resource; names: (string | undefined)[] } | undefined {
  const path = rootName === "resource" ? names : [rootName, ...names];
  const addressLength = rootName === "self" ? 1 : rootName === "data" || rootName === "ephemeral" ? 3 : 2;
  const resource = rootName === "self" ? self : resources.get(path.slice(0, addressLength).join("."));
  return resource && { resource, names: path.slice(addressLength) };
}

/** A `for` variable that shadows a resource type only adds reads, which is harmless. */
function addReads(reads: ModuleReads, module: Module, expression: Expression, self?: Resource): void {
  const pending: (Expression | TemplateFor)[] = [expression];
  for (const node of pending) {
    if (node.kind !== "variable" && node.kind !== "attribute" && node.kind !== "index" && node.kind !== "splat") {
      for (const child of getChildNodes(node)) pending.push(child);
      continue;
    }
    const { root, names, keys } = splitNames(node);
    for (const key of keys) pending.push(key);
    if (root.kind !== "variable") {
      pending.push(root);
      continue;
    }
    const path = resolveResourcePath(module, root.name, names, self);
    if (!path) continue;
    const { resource } = path;
    const keyCount = Number(root.name !== "self" && getInstanceKeyKind(resource.expansion) !== undefined);
    const name = keyCount && path.names[0] !== undefined ? undefined : path.names[keyCount];
    const resourceReads = reads.getOrInsertComputed(resource, createEmptyReads);
    if (name === undefined) resourceReads.isWhole = true;
    else resourceReads.names.add(name);
  }
}

function listBodyExpressions({ arguments: bodyArguments, blocks }: ResourceBody): Expression[] {
  return [
    ...bodyArguments.map(({ value }) => value),
    ...blocks.flatMap(({ dynamic, body }) => [...(dynamic ? [dynamic.forEach] : []), ...listBodyExpressions(body)]),
  ];
}

const listRuleExpressions = (rules: readonly CheckRule[]): Expression[] =>
  rules.flatMap(({ condition, errorMessage }) => [condition, errorMessage]);

/** Yields every expression of `module` that is evaluated in its scope. In a postcondition, `self` is its resource. */
export function* listModuleExpressions(module: Module): Generator<{ expression: Expression; self?: Resource }> {
  const expressions = [
    ...module.variables.values().map(({ validations }) => listRuleExpressions(validations)),
    ...module.locals.values().map(({ value }) => value),
    ...module.outputs.values().map(({ value, preconditions }) => [value, ...listRuleExpressions(preconditions)]),
    ...module.checks.values().map(({ assertions }) => listRuleExpressions(assertions)),
    ...module.calls.values().map((call) => Array.from(call.arguments.values(), ({ value }) => value)),
    ...[...module.calls.values(), ...module.resources.values()].map(({ expansion }) => expansion?.expression ?? []),
    ...module.resources
      .values()
      .map(({ body, preconditions }) => [...listBodyExpressions(body), ...listRuleExpressions(preconditions)]),
  ];
  for (const expression of expressions.flat()) yield { expression };
  for (const self of module.resources.values())
    for (const expression of listRuleExpressions(self.postconditions)) yield { expression, self };
}

function findModuleReads(module: Module): ModuleReads {
  const reads: ModuleReads = new Map();
  for (const { expression, self } of listModuleExpressions(module)) addReads(reads, module, expression, self);
  return reads;
}

const readsByModule = new WeakMap<Module, ModuleReads>();

export function getAttributeReads(resource: Resource, module: Module): AttributeReads {
  return readsByModule.getOrInsertComputed(module, findModuleReads).get(resource) ?? createEmptyReads();
}
