// Checks `provisioner` and `connection` blocks, which are never evaluated.
import * as messages from "../diagnostics/messages/lifecycle.js";
import type { Block, Expression } from "../syntax/ast.js";
import { findReferences, type Reference } from "../syntax/references.js";
import { getArgument, getBlocks, unquoteReference } from "./settings.js";

/** The first keyword is the default. */
function decodeKeyword(block: Block, name: string, keywords: readonly string[]): string {
  const argument = getArgument(block, name);
  if (!argument) return keywords[0];
  const keyword = unquoteReference(argument);
  if (keyword.kind === "variable" && keywords.includes(keyword.name)) return keyword.name;
  throw messages.createInvalidKeywordError(argument, name, keywords);
}

export const isDestroyProvisioner = (provisioner: Block): boolean =>
  decodeKeyword(provisioner, "when", ["create", "destroy"]) === "destroy";

/** Returns the expressions of a `connection` block, or of a provisioner and its nested `connection` block. */
export function getProvisioningExpressions({ body }: Block): Expression[] {
  const settings = body.arguments.filter(({ name }) => name !== "when" && name !== "on_failure");
  const connections = body.blocks.filter(({ type }) => type === "connection");
  return [...settings.map(({ value }) => value), ...connections.flatMap(getProvisioningExpressions)];
}

function isAvailableOnDestroy({ root, steps: [step] }: Reference): boolean {
  if (root.name === "each") return step?.kind === "attribute" && step.name === "key";
  return ["self", "count", "path", "terraform", "tofu"].includes(root.name);
}

/** Throws the first error in the provisioners of `block`, which is a `resource` or `removed` block. */
export function checkProvisioners(block: Block): void {
  for (const provisioner of getBlocks(block, "provisioner")) {
    decodeKeyword(provisioner, "on_failure", ["fail", "continue"]);
    if (!isDestroyProvisioner(provisioner)) continue;
    const expressions = [provisioner, ...getBlocks(block, "connection")].flatMap(getProvisioningExpressions);
    const invalid = expressions.flatMap(findReferences).find((reference) => !isAvailableOnDestroy(reference));
    if (invalid) throw messages.createDestroyReferenceError(invalid.node);
  }
}
