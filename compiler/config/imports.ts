// Decodes `import` blocks, and checks their targets as far as no value is needed.
import type { HclError } from "../../runtime/support/error.js";
import * as messages from "../diagnostics/messages/refactoring.js";
import type { Block, Expression } from "../syntax/ast.js";
import { findReferences, toStaticReference } from "../syntax/references.js";
import { getHeaderSpan } from "../syntax/synthetic-nodes.js";
import { splitTraversal } from "../syntax/traversal.js";
import { findDeclaration, formatSteps, getInstanceKeyKind } from "./addresses.js";
import type { Import, ModuleConfigNode, Resource } from "./model.js";
import { decodeExpansion, getArgument } from "./settings.js";
import { decodeAddress, decodeEndpoint, decodeProviderConfiguration, getStaticKey } from "./traversals.js";

export function decodeImport(block: Block): Import {
  const span = getHeaderSpan(block);
  const [target, id, identity, provider] = ["to", "id", "identity", "provider"].map((name) => getArgument(block, name));
  if (!id === !identity) throw messages.createImportIdentifierError(span);
  const { base, steps } = splitTraversal(target!);
  if (base.kind !== "variable") throw messages.createImportAddressError(target!);
  const to = decodeAddress(target!, base, steps);
  if (/^(module|data)\./.test(to.at(-1)!.name)) throw messages.createImportAddressError(target!);
  if (provider && to.length > 1) throw messages.createImportProviderError(provider);
  const name = to.map((step) => step.name).join(".");
  return {
    name,
    address: `import.${name}`,
    span,
    to,
    staticAddress: toStaticReference(target!) && formatSteps(decodeEndpoint(target!)),
    id,
    identity,
    expansion: decodeExpansion(block),
    providerConfiguration: provider && decodeProviderConfiguration(provider),
  };
}

/** Returns the expressions in which `each` is in scope. */
export function listImportExpressions({ to, id, identity }: Import): Expression[] {
  return [(id ?? identity)!, ...to.flatMap(({ key }) => key?.key ?? [])];
}

/** Returns the resource that `block`, which is in `scope`, imports into. */
export function findImportTarget(
  { to }: Import,
  scope: ModuleConfigNode,
): { scope: ModuleConfigNode; declaration: Resource } | undefined {
  return findDeclaration(scope, to) as ReturnType<typeof findImportTarget>;
}

function findTargetError(block: Import, scope: ModuleConfigNode): HclError | undefined {
  const { name, span, to, id, expansion, providerConfiguration } = block;
  const resource = findImportTarget(block, scope)?.declaration;
  if (!resource) {
    const createError = expansion
      ? messages.createUndeclaredImportResourceError
      : messages.createMissingImportTargetError;
    return createError(span, name);
  }
  const { key } = to.at(-1)!;
  const kind = getInstanceKeyKind(resource.expansion);
  const staticKey = key && getStaticKey(key);
  if (!key !== !kind || (staticKey !== undefined && (typeof staticKey === "number") !== (kind === "count")))
    return messages.createImportKeyMismatchError(key ?? span, name, kind);
  if (providerConfiguration && providerConfiguration !== resource.providerConfiguration)
    return messages.createImportProviderError(span);
  const selfReference = (id ? findReferences(id) : []).find(
    ({ root, steps: [step] }) => step?.kind === "attribute" && `${root.name}.${step.name}` === name,
  );
  return selfReference && messages.createImportSelfReferenceError(selfReference.node, name);
}

export function* findImportErrors(scope: ModuleConfigNode): Generator<HclError> {
  const addresses = new Set<string | undefined>();
  for (const block of scope.module.imports) {
    const { staticAddress, span } = block;
    const isDuplicate = staticAddress !== undefined && addresses.has(staticAddress);
    const error = isDuplicate
      ? messages.createDuplicateImportError(span, staticAddress)
      : findTargetError(block, scope);
    if (error) yield error;
    addresses.add(staticAddress);
  }
}
