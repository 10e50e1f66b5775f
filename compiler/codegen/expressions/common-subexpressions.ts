// Common subexpression elimination for calls. A repeated call reuses the first result if that was
// computed in the same or an enclosing block: evaluation reaches the repetition only if the first has succeeded.
//
//   { zone = element(azs, i), name = "app-${element(azs, i)}" }    →    { zone, name: "app-" + zone }
import type { Call, Expression } from "../../syntax/ast.js";
import type { Context } from "../core/context.js";
import type { Demand } from "../core/demand.js";
import type { Operand } from "../core/operand.js";

/** Bounds the time to compute the keys of nested expressions. */
const MAX_KEY_DEPTH = 6;

/**
 * Returns a string that is equal for expressions of equal syntax, or undefined for one that is not worth comparing.
 * The source text would not do, since a rewritten node has the span of its original.
 */
function getSyntaxKey(node: Expression, depth = 0): string | undefined {
  const combine = (label: string, children: readonly Expression[]): string | undefined => {
    const keys = depth < MAX_KEY_DEPTH ? children.map((child) => getSyntaxKey(child, depth + 1)) : [undefined];
    return keys.includes(undefined) ? undefined : `${label}(${keys.join()})`;
  };
  switch (node.kind) {
    case "variable":
      return `$${node.name}`;
    case "number":
      return node.text;
    case "literal":
      return JSON.stringify(node.value);
    case "attribute":
      return combine(`.${node.name}`, [node.target]);
    case "index":
      return combine("[]", [node.target, node.key]);
    case "call":
      return node.expandsLast ? undefined : combine(node.name, node.arguments);
    default:
      return undefined;
  }
}

/**
 * A collection that a call creates has a single owner, which may modify it or return it to the host. A constant has no
 * code to save.
 */
const isReusable = ({ staticType, constant }: Operand): boolean =>
  constant === undefined && ["string", "number", "bool"].includes(staticType.kind);

/** A weaker demand may lose the type of a null or the precision of a number, but nothing of a string or a bool. */
const satisfiesAnyDemand = ({ staticType }: Operand): boolean => staticType.kind !== "number" && !staticType.nullable;

/** Returns the operand of an earlier call that equals `node`, or else the result of `lower`. */
export function reuseOrLowerCall(node: Call, context: Context, demand: Demand, lower: () => Operand): Operand {
  const syntaxKey = context.recoveryHandler ? undefined : getSyntaxKey(node);
  if (syntaxKey === undefined) return lower();
  const { freeVariables, isImpure } = context.analyze(node);
  if (isImpure) return lower();

  // The innermost binding that `node` reads determines all the others.
  let binding = context.bindings;
  while (binding && !freeVariables.has(binding.name)) binding = binding.outer;
  const scope = binding ?? context.environment;
  const { block } = context;
  const cached =
    block.getCachedOperand(scope, `exactType ${syntaxKey}`) ?? block.getCachedOperand(scope, `${demand} ${syntaxKey}`);
  if (cached) return cached;
  const operand = lower();
  if (isReusable(operand) && !context.untakenBranchTest && !block.staticFailure)
    block.cacheOperand(scope, `${satisfiesAnyDemand(operand) ? "exactType" : demand} ${syntaxKey}`, operand);
  return operand;
}
