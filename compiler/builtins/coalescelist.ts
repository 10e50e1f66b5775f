import { emitGuardedFastPath, isUntyped } from "../codegen/core/fast-path.js";
import type { Operand } from "../codegen/core/operand.js";
import type { FunctionRule, Intrinsic } from "../codegen/expressions/calls/rule.js";
import * as b from "../js/builders.js";
import { createCollectionType, withoutNull } from "../types/static-type.js";
import { createUnionType } from "../types/unions.js";
import {
  createLengthAccess,
  createUntypedGuards,
  haveSameCollectionType,
  isIndexedSequenceType,
  isInlinable,
  joinElementTypes,
} from "./shared/collections.js";

/** Lowers `coalescelist(a, b)` to `a.length ? a : b`. */
const intrinsic: Intrinsic = {
  lower(context, args, _, demand, { genericPath, validateArgument }) {
    if (!isInlinable(args)) return undefined;
    const operands = args.map((_, index) => context.storeInTemporary(validateArgument(index, context), "items"));
    const isSuitable = ({ staticType }: Operand): boolean =>
      isUntyped(staticType) ||
      (isIndexedSequenceType(staticType) && (staticType.kind !== "array" || !staticType.nullable));
    const elementType = operands.every(isSuitable) ? joinElementTypes(operands, demand) : undefined;
    const areLists = haveSameCollectionType(operands, "list");
    // With mixed lists and tuples, the type of the result depends on which argument is selected.
    if (
      !elementType ||
      (demand === "exactType" && !areLists && operands.some(({ staticType }) => staticType.kind === "list"))
    )
      return undefined;
    const last = operands.at(-1)!;
    const first = context.declare(
      "first",
      operands
        .slice(0, -1)
        .reduceRight(
          (later, operand) => b.conditional(createLengthAccess(operand), operand.expression, later),
          last.expression,
        ),
    );
    const isFound = b.logicalAnd([
      ...createUntypedGuards(operands, b.isArray),
      createLengthAccess({ expression: first, staticType: last.staticType }),
    ]);
    const resultType = createCollectionType(areLists ? "list" : "array", elementType);
    return emitGuardedFastPath(
      context,
      isFound,
      () => ({ expression: first, staticType: resultType }),
      genericPath,
      demand,
    );
  },
};

export const coalescelistRule: FunctionRule = {
  inferType: (lists) => withoutNull(createUnionType(lists)),
  isUniformlyVariadic: true,
  intrinsic,
};
