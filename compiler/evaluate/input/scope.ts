import { decodeUntypedFields, getDeclaredAttribute } from "../../../runtime/host/decode-shallow.js";
import { createUnknownVariableFailure } from "../../../runtime/operations/failures.js";
import { formatSuggestion } from "../../../runtime/support/suggest.js";
import type { Type } from "../../../runtime/values/model.js";
import { anyType } from "../../../runtime/values/types.js";
import type { Variable } from "../../syntax/ast.js";
import { SPLAT_ITEM } from "../../syntax/traversal.js";
import type { EvaluationContext } from "../context.js";
import type { Resolution } from "../environment.js";
import { HostInput, readInput } from "./host-input.js";

function findSimilarBinding(name: string, { bindings }: EvaluationContext): string | undefined {
  for (let binding = bindings; binding; binding = binding.outer)
    if (binding.name && binding.name !== SPLAT_ITEM && formatSuggestion(name, [binding.name])) return binding.name;
  return undefined;
}

/** Resolves `root` to a property of the host's `scope`. `types` maps a root name to its constraint, if it has one. */
export function resolveInScope(
  scope: object,
  types: ReadonlyMap<string, Type>,
  root: Variable,
  context: EvaluationContext,
): Resolution {
  const { name } = root;
  const type = types.get(name) ?? anyType;
  const parent = new HostInput(scope, anyType, root);
  let data = getDeclaredAttribute(readInput(parent, decodeUntypedFields, context) ?? {}, name);
  // As in Terraform, `var` always exists, so the error for an omitted variable names the variable.
  if (name === "var" && type.kind === "object") data ??= {};
  if (data !== undefined) return { value: new HostInput(data, type, root, parent, name), consumedStepCount: 0 };
  // Suggest a `for` symbol with a similar name in preference to a property of the scope.
  const similarName = name !== "var" && findSimilarBinding(name, context);
  const candidates = similarName ? { [similarName]: null } : scope;
  return { value: createUnknownVariableFailure(candidates, name), consumedStepCount: 0 };
}
