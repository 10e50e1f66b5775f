import { tryFlattenInput } from "../../runtime/host/guards.js";
import { flattenToDepth } from "../../runtime/operations/fast-paths.js";
import { emitFastPathIfDefined } from "../codegen/core/fast-path.js";
import { getInputType } from "../codegen/core/input.js";
import { getNameHint, isConstant, type Operand } from "../codegen/core/operand.js";
import type { FunctionRule, Intrinsic, ProducerMatcher } from "../codegen/expressions/calls/rule.js";
import { flattenProducer } from "../codegen/expressions/fusion/flatten.js";
import { matchNestedProducer } from "../codegen/expressions/fusion/sequences.js";
import * as b from "../js/builders.js";
import { createAnyType, createCollectionType, isSequenceType, type StaticType } from "../types/static-type.js";
import { getChildType, inferFlattenedType } from "../types/unions.js";
import { collectCall, getOnlyArgument } from "./shared/fusion.js";
import { createArrayType } from "./shared/type-rules.js";

const matchProducer: ProducerMatcher = (node, context) => {
  const argument = getOnlyArgument(node);
  const outer = argument && matchNestedProducer(argument, context);
  return outer && flattenProducer(outer, node);
};

/** The type and depth of the leaves of nested sequences, if all leaves are at the same depth. */
function getLeafType(staticType: StaticType, depth = 0): { staticType: StaticType; depth: number } | undefined {
  if (!isSequenceType(staticType)) return depth === 0 || staticType.kind === "any" ? undefined : { staticType, depth };
  return "element" in staticType ? getLeafType(staticType.element, depth + 1) : undefined;
}

/** Flattens unboxed arrays. */
const intrinsic: Intrinsic = {
  lower(context, [argument, ...rest], _, demand, { genericPath, validateArgument }) {
    if (!argument || rest.length > 0 || isConstant(argument)) return undefined;
    const emitResult = (leaves: b.JsExpression, leaf: StaticType): Operand => {
      const result = { expression: context.declare("leaves", leaves), staticType: createCollectionType("array", leaf) };
      return emitFastPathIfDefined(context, result, genericPath, demand);
    };
    // Untyped input is validated in the same pass that flattens it.
    if (getInputType(argument)?.kind === "any" && context.loops.length === 0)
      return emitResult(
        context.callRuntime(tryFlattenInput, context.storeInTemporary(argument, getNameHint(argument)).expression),
        createAnyType(0),
      );
    const nested = validateArgument(0, context);
    const leaf = getLeafType(nested.staticType);
    return (
      leaf &&
      emitResult(
        context.callRuntime(
          flattenToDepth,
          b.literal(leaf.depth),
          context.storeInTemporary(nested, "nested").expression,
        ),
        leaf.staticType,
      )
    );
  },
};

export const flattenRule: FunctionRule = {
  inferType: ([list]) => createArrayType(inferFlattenedType(getChildType(list))),
  matchProducer,
  fuse: collectCall,
  intrinsic,
};
