import { computeCartesianProduct } from "../../runtime/functions/set/index.js";
import type { Context } from "../codegen/core/context.js";
import { emitContainerArgumentCheck } from "../codegen/core/fast-path.js";
import type { Operand } from "../codegen/core/operand.js";
import type { FunctionRule, Intrinsic } from "../codegen/expressions/calls/rule.js";
import * as b from "../js/builders.js";
import {
  createCollectionType,
  createTupleType,
  getChildTypes,
  joinAllTypes,
  toRuntimeType,
  type StaticType,
} from "../types/static-type.js";
import { emitGuardedResult, isIndexedSequenceType, isInlinable } from "./shared/collections.js";
import { createArrayType, unifyElementTypes } from "./shared/type-rules.js";

/** The product of lists, or of tuples whose elements have one type, is a list of unboxed tuples. */
const intrinsic: Intrinsic = {
  lower(context, args, site, demand, helpers) {
    if (!isInlinable(args)) return undefined;
    const operands = args.map((_, index) =>
      context.storeInTemporary(helpers.validateArgument(index, context), "factor"),
    );
    const elementTypes = operands.map(
      ({ staticType }) => isIndexedSequenceType(staticType) && joinAllTypes(getChildTypes(staticType)),
    );
    if (!elementTypes.every((elementType) => elementType && toRuntimeType(elementType))) return undefined;
    const emitFastPath = (inner: Context): Operand => {
      const factors = operands.map(
        (operand, index) => emitContainerArgumentCheck(inner, operand, index, site).expression,
      );
      const expression = inner.declare(
        "rows",
        b.withLocation(site.span, inner.callRuntime(computeCartesianProduct, b.array(factors))),
      );
      return { expression, staticType: createCollectionType("list", createTupleType(elementTypes as StaticType[])) };
    };
    // An empty tuple has no element type, which changes the type of the result.
    const possiblyEmptyOperands = operands.filter(
      ({ staticType }) => demand === "exactType" && staticType.kind === "array",
    );
    return emitGuardedResult(
      context,
      possiblyEmptyOperands.map(({ expression }) => b.optionalMember(expression, "length")),
      emitFastPath,
      demand,
      helpers,
    );
  },
};

export const setproductRule: FunctionRule = {
  inferType: (lists) => createArrayType(createTupleType(lists.map((list) => unifyElementTypes(list)))),
  intrinsic,
};
