// Decodes the static addresses and attribute paths in `moved` blocks and `ignore_changes`.
import * as messages from "../diagnostics/messages/declarations.js";
import type { Attribute, Block, Expression, Index, Variable } from "../syntax/ast.js";
import { toStaticReference } from "../syntax/references.js";
import { getHeaderSpan } from "../syntax/synthetic-nodes.js";
import { splitTraversal } from "../syntax/traversal.js";
import type { AddressStep, AttributePath, Import, Move, Resource } from "./model.js";
import { getArgument, getStaticListItems, unquoteReference } from "./settings.js";

/** The attribute name or literal index of a step. Undefined if the index is computed. */
export function getStaticKey(step: Attribute | Index): string | number | undefined {
  if (step.kind === "attribute") return step.name;
  if (step.key.kind === "number") return Number(step.key.text);
  return step.key.kind === "literal" ? String(step.key.value) : undefined;
}

function decodeTraversal(expression: Expression): NonNullable<ReturnType<typeof toStaticReference>> {
  const reference = toStaticReference(unquoteReference(expression));
  if (!reference) throw messages.createStaticReferenceRequiredError(expression);
  return reference;
}

/** Returns the provider configuration that `provider` names, such as `aws` or `aws.west`, without its instance key. */
export function decodeProviderConfiguration(provider: Expression): string {
  const { base, steps } = splitTraversal(provider.kind === "index" ? provider.target : unquoteReference(provider));
  // The name of the null provider parses as a keyword.
  const name =
    base.kind === "variable" ? base.name : base.kind === "literal" && base.value === null ? "null" : undefined;
  if (!name || steps.length > 1 || steps[0]?.kind === "index") throw messages.createInvalidProviderError(provider);
  return steps[0] ? `${name}.${steps[0].name}` : name;
}

function decodePath(expression: Expression): AttributePath {
  if (expression.kind === "literal" && expression.value === "*")
    throw messages.createIgnoreChangesWildcardError(expression);
  const { root, steps } = decodeTraversal(expression);
  return [root.name, ...steps.map((step) => getStaticKey(step)!)];
}

export function decodeIgnoreChanges(expression: Expression | undefined): Resource["ignoreChanges"] {
  const keyword = expression && unquoteReference(expression);
  return keyword?.kind === "variable" && keyword.name === "all"
    ? "all"
    : getStaticListItems(expression).map(decodePath);
}

/** Groups the `steps` from `root`, which make up `expression`, into module calls and a resource. */
export function decodeAddress(
  expression: Expression,
  root: Variable,
  steps: readonly (Attribute | Index)[],
): Import["to"] {
  const address: Import["to"][number][] = [];
  let segments = [root.name];
  for (const step of steps) {
    const previous = address.at(-1);
    if (step.kind === "index") {
      if (segments.length > 0 || previous!.key !== undefined) throw messages.createInvalidMoveAddressError(expression);
      address[address.length - 1] = { name: previous!.name, key: step };
    } else if (previous && !previous.name.startsWith("module."))
      throw messages.createInvalidMoveAddressError(expression);
    else if (segments.push(step.name) === (segments[0] === "data" || segments[0] === "resource" ? 3 : 2)) {
      address.push({ name: segments.slice(segments[0] === "resource" ? 1 : 0).join("."), key: undefined });
      segments = [];
    }
  }
  if (segments.length > 0) throw messages.createInvalidMoveAddressError(expression);
  return address;
}

/** Decodes an address whose instance keys are literals. */
export function decodeEndpoint(expression: Expression): AddressStep[] {
  const { root, steps } = decodeTraversal(expression);
  return decodeAddress(expression, root, steps).map(({ name, key }) => ({ name, key: key && getStaticKey(key) }));
}

export function decodeMove(block: Block): Move {
  const [from, to] = ["from", "to"].map((name) => decodeEndpoint(getArgument(block, name)!));
  if (from.at(-1)!.name.startsWith("module.") !== to.at(-1)!.name.startsWith("module.")) {
    throw messages.createMismatchedMoveError(getArgument(block, "to")!);
  }
  return { from, to, span: getHeaderSpan(block) };
}
