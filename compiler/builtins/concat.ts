import { createConcatArgumentFailure } from "../../runtime/functions/collection/concat.js";
import { createTupleConcat } from "../../runtime/functions/collection/specializations.js";
import { concatTwo } from "../../runtime/operations/fast-paths.js";
import { hasAny, isSameType } from "../../runtime/values/types.js";
import type { Context } from "../codegen/core/context.js";
import { emitContainerArgumentCheck, isUntyped } from "../codegen/core/fast-path.js";
import { getInputType } from "../codegen/core/input.js";
import type { Operand } from "../codegen/core/operand.js";
import type { FunctionRule, Intrinsic, ProducerMatcher } from "../codegen/expressions/calls/rule.js";
import { probeReference, type Producer } from "../codegen/expressions/fusion/producer.js";
import { chainProducers, emitCollectionSites, matchNestedProducer } from "../codegen/expressions/fusion/sequences.js";
import * as b from "../js/builders.js";
import type { Call } from "../syntax/ast.js";
import { createCollectionType, toRuntimeType } from "../types/static-type.js";
import {
  createUntypedGuards,
  emitGuardedResult,
  haveSameCollectionType,
  isIndexedSequenceType,
  isInlinable,
  joinElementTypes,
} from "./shared/collections.js";
import { lowerContainerArgument } from "./shared/fusion.js";
import { specializeIf } from "./shared/specializers.js";
import { inferCombinedSequence } from "./shared/type-rules.js";

/** Concatenates unboxed arrays if no element needs conversion. */
const intrinsic: Intrinsic = {
  lower(context, args, site, demand, helpers) {
    if (!isInlinable(args)) return undefined;
    const operands = args.map((_, index) =>
      context.storeInTemporary(helpers.validateArgument(index, context), "items"),
    );
    if (!operands.every(({ staticType }) => isUntyped(staticType) || isIndexedSequenceType(staticType)))
      return undefined;
    // Lists are converted to a common type, unless an argument is a tuple.
    const areLists = operands.every(({ staticType }) => staticType.kind === "list");
    const elementType = joinElementTypes(operands, demand);
    if (!elementType || (areLists && !haveSameCollectionType(operands, "list"))) return undefined;
    const emitFastPath = (inner: Context): Operand => {
      const arrays = operands.map(
        (operand, index) =>
          (isUntyped(operand.staticType) ? operand : emitContainerArgumentCheck(inner, operand, index, site))
            .expression,
      );
      const expression = arrays.reduce((joined, next) => inner.callRuntime(concatTwo, joined, next));
      return {
        expression: b.withLocation(site.span, expression),
        staticType: createCollectionType(areLists ? "list" : "array", elementType),
      };
    };
    return emitGuardedResult(context, createUntypedGuards(operands, b.isArray), emitFastPath, demand, helpers);
  },
};

/** Returns the producer of the argument at `index`, if it is a reference to a list or tuple. */
function matchReference(node: Call, index: number, context: Context): Producer | undefined {
  const operand = probeReference(node.arguments[index], context);
  if (!operand) return undefined;
  const type = getInputType(operand) ?? toRuntimeType(operand.staticType);
  const elementType = type?.kind === "list" && !hasAny(type) ? type.element : undefined;
  if (!elementType && !isUntyped(operand.staticType) && operand.staticType.kind !== "array") return undefined;
  return {
    elementType,
    minSiteCount: 1,
    emit(outer, options, visit) {
      const sequence = lowerContainerArgument(node, index, outer, "list", (value) =>
        outer.callRuntime(createConcatArgumentFailure, value, b.literal(index)),
      );
      emitCollectionSites(outer, sequence, node.arguments[index], options, visit);
    },
  };
}

/** Matches unless the arguments are lists that must be converted to a common type. */
const matchProducer: ProducerMatcher = (node, context) => {
  const producers = node.arguments.map(
    (argument, index) => matchNestedProducer(argument, context) ?? matchReference(node, index, context),
  );
  if (!producers.every((producer) => producer !== undefined)) return undefined;
  const types = producers.map(({ elementType }) => elementType);
  if (types.includes(undefined)) return chainProducers(producers);
  return types.every((type) => isSameType(type!, types[0]!))
    ? { ...chainProducers(producers), elementType: types[0] }
    : undefined;
};

export const concatRule: FunctionRule = {
  inferType: inferCombinedSequence,
  isUniformlyVariadic: true,
  matchProducer,
  intrinsic,
  specialize: specializeIf(createTupleConcat, (types) => types.some(isUntyped)),
};
