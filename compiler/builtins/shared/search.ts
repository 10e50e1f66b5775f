// Search of a host array without decoding it. A string equals only an identical string, and a safe-range number only
// the same number, whatever the other elements are.
import { tryFindIndex } from "../../../runtime/host/fast-paths.js";
import { isNormalizationUniqueString, isSafeRangeNumber } from "../../../runtime/host/guards.js";
import type { Context } from "../../codegen/core/context.js";
import { getInputType, mayBeNumber, mayBeString } from "../../codegen/core/input.js";
import { getNameHint, isConstant, type Operand } from "../../codegen/core/operand.js";
import * as b from "../../js/builders.js";

const SEARCHES = [
  { kind: "string", isApplicable: mayBeString, test: isNormalizationUniqueString },
  { kind: "number", isApplicable: mayBeNumber, test: isSafeRangeNumber },
] as const;

/** Emits the index of `needle` in the input `list`: -1 if absent, undefined if the data needs the generic path. */
export function emitInputSearch(context: Context, [list, needle]: readonly Operand[]): b.Identifier | undefined {
  const type = getInputType(list)!;
  const mayContain = (kind: string): boolean =>
    type.kind === "any" || ((type.kind === "list" || type.kind === "set") && type.element.kind === kind);
  const strategy = SEARCHES.find(({ kind, isApplicable }) => mayContain(kind) && isApplicable(needle));
  if (!strategy || (isConstant(needle) && !strategy.test(needle.constant))) return undefined;
  const [items, needleExpression] = [list, needle].map(
    (operand) => context.storeInTemporary(operand, getNameHint(operand)).expression,
  );
  const searchCall = context.callRuntime(tryFindIndex, items, needleExpression);
  const expression = isConstant(needle)
    ? searchCall
    : b.conditional(context.callRuntime(strategy.test, needleExpression), searchCall, b.undefinedLiteral);
  return context.declare("position", expression);
}

export const createFoundTest = (position: b.JsExpression): b.JsExpression => b.binary(position, ">=", b.literal(0));
