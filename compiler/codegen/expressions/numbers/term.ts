// The expression tree for arithmetic. A whole tree is collected before any code is emitted, so that one guard can
// protect a fast path through all of its operations.
import type { Context } from "../../core/context.js";
import { getNameHint, type Operand } from "../../core/operand.js";

/** An evaluated number whose expression is safe to repeat. */
export interface Leaf {
  readonly operand: Operand;
  /** The operation that produced a constant with no exact double representation, such as `1 / 3`. */
  readonly sourceOperation?: Operation;
}

export interface Operation {
  readonly operator: "+" | "-" | "*" | "/" | "negate" | "abs" | "min" | "max";
  readonly operands: readonly Term[];
  /** Emits the arbitrary-precision runtime call for the operation. */
  readonly lowerGeneric: (context: Context, operands: Operand[]) => Operand;
}

export type Term = Leaf | Operation;

export const isLeaf = (term: Term): term is Leaf => "operand" in term;

export const RESULT_NAMES = {
  "+": "sum",
  "-": "difference",
  "*": "product",
  "/": "quotient",
  "%": "remainder",
  negate: "negation",
  abs: "magnitude",
  min: "minimum",
  max: "maximum",
};

export const getTermName = (term: Term): string =>
  isLeaf(term) ? getNameHint(term.operand) : RESULT_NAMES[term.operator];

export const createLeaf = (context: Context, operand: Operand): Leaf => ({
  operand: context.storeInTemporary(operand, "number"),
});

/** Returns the number of leaves and operations in `term`. */
export function getTermSize(term: Term): number {
  if (isLeaf(term)) return term.sourceOperation ? getTermSize(term.sourceOperation) : 1;
  return term.operands.reduce((size, child) => size + getTermSize(child), 1);
}

export const hasArithmetic = (term: Term): boolean =>
  !isLeaf(term) && ("+-*/".includes(term.operator) || term.operands.some(hasArithmetic));

/** Returns the distinct non-constant leaves of `terms`. */
export function getTermVariables(terms: readonly Term[]): Operand[] {
  const leaves = terms.flatMap((term) => (isLeaf(term) ? [term.operand] : getTermVariables(term.operands)));
  return leaves.filter(
    ({ expression, constant }, index) =>
      constant === undefined && leaves.findIndex((other) => other.expression === expression) === index,
  );
}

/** Emits `term` as arbitrary-precision runtime calls, which are correct for every number. */
export function lowerGenericTerm(context: Context, term: Term, replace = (operand: Operand) => operand): Operand {
  if (isLeaf(term)) return replace(term.operand);
  return term.lowerGeneric(
    context,
    term.operands.map((child) => lowerGenericTerm(context, child, replace)),
  );
}
