// Lowers a chain of `&&` and `||`.
//
// Terraform evaluates both operands. If either determines the result, an error in the other is discarded: `false && x`
// and `x && false` are both false when `x` fails. An operand that is not convertible to bool is always an error.
//
//   a && b    →    a && b                                 // Neither can fail: logical/short-circuit.ts.
//   a && b    →    evaluateLogical(false, aResult, bResult) // Any operands: logical/generic.ts.
import type { Binary } from "../../syntax/ast.js";
import { splitBinaryChain } from "../../syntax/traversal.js";
import type { Context } from "../core/context.js";
import type { FailureHandler } from "../core/failure-handler.js";
import type { Operand } from "../core/operand.js";
import { getErrorPlaceholder, isLogical } from "./error-recovery.js";
import { foldChain, getUnknownOrMarkedFlags, lowerGeneralChain } from "./logical/generic.js";
import { lowerShortCircuitChain } from "./logical/short-circuit.js";
import { lowerLogicalTerm, type LogicalTerm } from "./logical/term.js";

/** Whether a failure of the term is equivalent to an unknown, unmarked bool. */
const failsAsBool = ({ node, failures, continuation }: LogicalTerm): boolean =>
  !continuation && (failures.length === 0 || getErrorPlaceholder(node).type.kind !== "number");

/** If `recoveryHandler` is set, it records a failure, and the result is the value that Terraform continues with. */
export function lowerLogical(node: Binary, context: Context, recoveryHandler?: FailureHandler): Operand {
  const { first, links } = splitBinaryChain(node, isLogical);
  const terms = [first, ...links.map(({ right }) => right)].map((operandNode) =>
    lowerLogicalTerm(operandNode, context),
  );
  const folded = foldChain(context, terms, links, recoveryHandler);
  if (folded) return folded;
  return getUnknownOrMarkedFlags(terms) === 0 && terms.every(failsAsBool)
    ? lowerShortCircuitChain(context, terms, links)
    : lowerGeneralChain(context, terms, links, recoveryHandler);
}
