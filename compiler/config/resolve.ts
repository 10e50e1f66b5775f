// Name resolution: maps a reference such as `var.x` or `aws_vpc.main[0].id` to the object that it names.
import type { DiagnosticKind } from "../../runtime/support/error.js";
import { createTofuObjectError } from "../diagnostics/messages/dialects.js";
import * as messages from "../diagnostics/messages/references.js";
import { getSchemaEntry } from "../schema/body-schema.js";
import { getBlockType } from "../schema/providers/types.js";
import type { Attribute, Expression, Index } from "../syntax/ast.js";
import { findReferences, type Reference } from "../syntax/references.js";
import { getInstanceKeyKind } from "./addresses.js";
import type { BuiltInReference, Declaration, ReferenceContext, Referent, Resource } from "./model.js";
import { isTerraformData, listTerraformDataAttributes } from "./terraform-data.js";

const BUILT_INS: Record<string, readonly string[]> = {
  count: ["index"],
  each: ["key", "value"],
  path: ["module", "root", "cwd"],
  terraform: ["workspace", "applying"],
  tofu: ["workspace", "applying"],
};
const RESOURCE_PREFIXES = ["resource", "data", "ephemeral", "list", "action"];
const RESERVED_NAMES = ["template", "lazy", "arg"];
const TYPE_KEYWORDS = ["string", "number", "bool", "any"];

/**
 * Returns the attribute step at `index`, or throws an error that shows `expectedForm`. For a missing name, Terraform
 * first reports a failed lookup of the empty name; `errorKind` is the kind of that error.
 */
function requireAttributeStep(
  { steps, node }: Reference,
  index: number,
  expectedForm: string,
  errorKind?: DiagnosticKind,
): Attribute {
  const step = steps.at(index);
  if (step?.kind !== "attribute") throw messages.createIncompleteReferenceError(node, expectedForm, errorKind);
  return step;
}

function resolveDeclaration<Found extends Declaration>(
  reference: Reference,
  declared: ReadonlyMap<string, Found>,
  category: messages.DeclarationCategory,
): [Found, Attribute] {
  const root = reference.root.name;
  const step = requireAttributeStep(
    reference,
    0,
    `${root}.NAME`,
    root === "module" ? undefined : messages.createUndeclaredKind(category),
  );
  const declaration = declared.get(step.name);
  if (!declaration)
    throw messages.createUndeclaredReferenceError(step, category, `${root}.${step.name}`, declared.values());
  return [declaration, step];
}

function checkInstanceKey({ key }: Index): void {
  const isValid =
    key.kind === "number"
      ? Number.isInteger(Number(key.text))
      : key.kind === "literal" && typeof key.value === "string";
  if (!isValid) throw messages.createInvalidInstanceKeyError(key);
}

function resolveBuiltIn(reference: Reference, names: readonly string[], { expansion }: ReferenceContext): Referent {
  const root = reference.root.name;
  const node = requireAttributeStep(reference, 0, `${root}.${names[0]}`, messages.createInvalidAttributeKind(root));
  if (!names.includes(node.name)) throw messages.createInvalidAttributeError(node, root, node.name, names);
  if (root === "count" && expansion?.kind !== "count") throw messages.createCountOutOfScopeError(node);
  if (root === "each" && expansion?.kind !== "for_each") throw messages.createEachOutOfScopeError(node, node.name);
  return { kind: `${root === "tofu" ? "terraform" : root}.${node.name}` as BuiltInReference, node };
}

function resolveModule(reference: Reference, { scope }: ReferenceContext): Referent {
  const [call, node] = resolveDeclaration(reference, scope.module.calls, "module");
  const child = scope.children.get(call.name)!;
  const index = reference.steps[1]?.kind === "index" ? reference.steps[1] : undefined;
  if (index) checkInstanceKey(index);
  const stepIndex = index ? 2 : 1;
  if (stepIndex < reference.steps.length) {
    const step = requireAttributeStep(reference, stepIndex, "module.NAME[KEY].OUTPUT");
    const output = child.module.outputs.get(step.name);
    if (output && !index === !call.expansion && call.expansion?.kind !== "enabled")
      return { kind: "output", child, output, key: index?.key, node: step };
  }
  // An undeclared output is reported during evaluation, because `try` can catch that error.
  return { kind: "module", child, node };
}

/** Validates an attribute name, if the schema of `resource` is exact. */
function checkAttribute(resource: Resource, step: Attribute | Index | undefined): void {
  if (step?.kind !== "attribute") return;
  const { schema, resolved } = resource.provider;
  const schemaNames = schema && resolved!.isExact ? Object.keys(getBlockType(schema).attributes) : undefined;
  const names = isTerraformData(resource) ? listTerraformDataAttributes(resource.body) : schemaNames;
  if (names && !names.includes(step.name))
    throw messages.createUnsupportedAttributeError(step, resource.type, step.name, names);
}

/** `isDependsOn` skips the attribute check, because `depends_on` has its own error for any attribute. */
type ResourceContext = ReferenceContext & { readonly isDependsOn?: boolean };

function resolveResource(reference: Reference, { scope, check, isDependsOn }: ResourceContext): Referent {
  const root = reference.root.name;
  const hasPrefix = RESOURCE_PREFIXES.includes(root);
  const expectedForm = hasPrefix ? `${root}.TYPE.NAME` : "TYPE.NAME";
  const type = hasPrefix ? requireAttributeStep(reference, 0, expectedForm).name : root;
  const stepIndex = hasPrefix ? 1 : 0;
  const node = requireAttributeStep(reference, stepIndex, expectedForm);
  const address = `${hasPrefix && root !== "resource" ? `${root}.` : ""}${type}.${node.name}`;
  const next = reference.steps.at(stepIndex + 1);
  if (next?.kind === "index") checkInstanceKey(next);

  const resource = scope.module.resources.get(address);
  if (!resource)
    throw messages.createUndeclaredReferenceError(node, "resource", address, scope.module.resources.values());
  if (resource.check !== undefined && resource.check !== check)
    throw messages.createScopedResourceError(node, address, resource.check);
  const keyKind = getInstanceKeyKind(resource.expansion);
  if (next?.kind === "index" && !keyKind) throw messages.createUnexpectedInstanceKeyError(next, address);
  if (next?.kind === "attribute" && keyKind) throw messages.createMissingInstanceKeyError(node, address, keyKind);
  if (next?.kind === "attribute" && next.name === "count") throw messages.createCountAttributeError(node, address);
  if (!isDependsOn) checkAttribute(resource, next?.kind === "index" ? reference.steps.at(stepIndex + 2) : next);
  return { kind: "resource", resource, node };
}

/** Resolves `reference` in `context`. Throws if it is undeclared or out of scope; `try` does not catch that error. */
export function resolveReference(reference: Reference, context: ReferenceContext): Referent {
  const { root } = reference;
  const { name } = root;
  if (context.iterators?.includes(name)) return { kind: "iterator", name, node: root };
  if (name === "var") {
    const [variable, node] = resolveDeclaration(reference, context.scope.module.variables, "input variable");
    return { kind: "variable", variable, node };
  }
  if (name === "local") {
    const [local, node] = resolveDeclaration(reference, context.scope.module.locals, "local value");
    return { kind: "local", local, node };
  }
  if (name === "module") return resolveModule(reference, context);
  if (name === "self") {
    if (!context.self) throw messages.createSelfOutOfScopeError(root);
    checkAttribute(context.self, reference.steps.at(0));
    return { kind: "self", resource: context.self, node: root };
  }
  if (name === "tofu" && context.scope.tree.dialect !== "opentofu") throw createTofuObjectError(reference.node);
  const builtIns = getSchemaEntry(BUILT_INS, name);
  if (builtIns) return resolveBuiltIn(reference, builtIns, context);
  if (RESERVED_NAMES.includes(name)) throw messages.createReservedSymbolError(root, name);
  if (TYPE_KEYWORDS.includes(name) && reference.steps.length === 0) throw messages.createTypeAsValueError(root, name);
  return resolveResource(reference, context);
}

/** Resolves the free references of `expression`, in source order. */
export function resolveReferences(expression: Expression, context: ReferenceContext): Referent[] {
  return findReferences(expression).map((reference) => resolveReference(reference, context));
}
