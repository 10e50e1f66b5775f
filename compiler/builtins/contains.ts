import { createStringContains } from "../../runtime/functions/collection/specializations.js";
import { isNormalizationUniqueString } from "../../runtime/host/guards.js";
import { isShortArray } from "../../runtime/operations/fast-paths.js";
import { createPrimitiveGuard } from "../codegen/core/decoders.js";
import { emitGuardedFastPath, isUntyped } from "../codegen/core/fast-path.js";
import { emitShallowValidation, getInputType, getOperandKind, mayBeString } from "../codegen/core/input.js";
import { getNameHint, isConstant, type Operand } from "../codegen/core/operand.js";
import type { FunctionRule, Fusion, Intrinsic } from "../codegen/expressions/calls/rule.js";
import { lowerExpression, lowerValue } from "../codegen/expressions/expression.js";
import * as b from "../js/builders.js";
import { stripParentheses } from "../syntax/traversal.js";
import { BOOL, isSequenceType } from "../types/static-type.js";
import { getFusedCallSite, isSmallExpression, matchKeysCall } from "./shared/fusion.js";
import { emitEntryRead } from "../codegen/core/entry-reads.js";
import { preservesInputKeys } from "./shared/input-access.js";
import { createFoundTest, emitInputSearch } from "./shared/search.js";
import { isStringType, specializeIf } from "./shared/specializers.js";
import { createNullArgumentFailure } from "../../runtime/operations/coerce.js";
import { emitNullCheck } from "../codegen/core/null-check.js";
import { lowerElementValue, matchFusibleProducer, probeReference } from "../codegen/expressions/fusion/producer.js";

/** Lowers `contains(keys(map), key)` to one property lookup. */
const fuseKeyLookup: Fusion = (node, context, demand, genericPath) => {
  const [list, needle] = node.arguments.map(stripParentheses);
  const mapping = node.arguments.length === 2 ? matchKeysCall(list, context) : undefined;
  if (!mapping || !isSmallExpression(needle, context)) return undefined;
  const operand = lowerExpression(mapping, context);
  const type = getInputType(operand);
  if (type ? !preservesInputKeys(type) : !["map", "record"].includes(operand.staticType.kind)) return undefined;
  const target = context.storeInTemporary(
    type?.kind === "map" ? emitShallowValidation(context, operand) : operand,
    getNameHint(operand),
  );
  const key = context.storeInTemporary(lowerValue(needle, context), "key");
  if (key.staticType.kind !== "string" && key.staticType.kind !== "any") return undefined;
  const test = b.logical(b.isPlainObject(target.expression), "&&", b.hasTypeof(key.expression, "string"));
  return emitGuardedFastPath(
    context,
    test,
    (inner) => ({ expression: b.not(b.isUndefined(emitEntryRead(inner, target, key))), staticType: BOOL }),
    genericPath,
    demand,
  );
};

/** Compares each element of a producer with a string. The loop does not exit early, because a later element may fail. */
const fuseStringSearch: Fusion = (node, context) => {
  if (node.arguments.length !== 2) return undefined;
  const [list, needle] = node.arguments.map(stripParentheses);
  const reference = probeReference(needle, context);
  const isString = reference
    ? getOperandKind(reference) === "string"
    : needle.kind === "literal" && typeof needle.value === "string";
  const producer = isString ? matchFusibleProducer(list, context) : undefined;
  if (!producer) return undefined;
  const nullFailure = context.callRuntime(createNullArgumentFailure, b.literal(1));
  const sought = context.storeInTemporary(
    emitNullCheck(context, lowerValue(needle, context), nullFailure, getFusedCallSite(node, context)),
  );
  const isFound = context.declare("isFound", b.literal(false));
  producer.emit(context, { isOrdered: false, demand: "valueOnly" }, (site) =>
    site.context.emitIf(
      b.strictEquals(lowerElementValue(site).expression, sought.expression),
      b.assign(isFound, b.literal(true)),
    ),
  );
  return { expression: isFound, staticType: BOOL };
};

const MAX_INLINE_COMPARISON_COUNT = 8;

/** Lowers to a search of host input, to `x === "a" || x === "b"` for a constant list, or to `includes`. */
const intrinsic: Intrinsic = {
  getArgumentDemand: (index) => (index === 0 ? "valueOnly" : "exactType"),
  lower(context, operands, _, demand, { genericPath, validateArgument, isReadOnce }) {
    if (operands.length !== 2 || operands.every(isConstant)) return undefined;
    const emitResult = (test: b.JsExpression, expression: b.JsExpression): Operand =>
      emitGuardedFastPath(context, test, () => ({ expression, staticType: BOOL }), genericPath, demand);
    const position = isReadOnce(0) ? emitInputSearch(context, operands) : undefined;
    if (position) return emitResult(b.not(b.isUndefined(position)), createFoundTest(position));
    if (!mayBeString(operands[1])) return undefined;

    const candidates = operands[0].constant;
    const isShortList =
      Array.isArray(candidates) && candidates.length > 0 && candidates.length <= MAX_INLINE_COMPARISON_COUNT;
    if (isShortList && candidates.every(isNormalizationUniqueString)) {
      const { expression } = context.storeInTemporary(operands[1], getNameHint(operands[1]));
      return emitResult(
        b.hasTypeof(expression, "string"),
        b.logicalOr(candidates.map((choice) => b.strictEquals(expression, b.literal(choice)))),
      );
    }
    const list = context.storeInTemporary(validateArgument(0, context), "items");
    if (!isSequenceType(list.staticType) && !isUntyped(list.staticType)) return undefined;
    const needle = context.storeInTemporary(operands[1], getNameHint(operands[1]));
    const isString = needle.path
      ? createPrimitiveGuard(context.unit, "string", needle.expression)!
      : b.hasTypeof(needle.expression, "string");
    const test = b.logical(context.callRuntime(isShortArray, list.expression), "&&", isString);
    return emitResult(test, b.methodCall(list.expression, "includes", needle.expression));
  },
};

export const containsRule: FunctionRule = {
  isPredicate: true,
  fuse: (...args) => fuseKeyLookup(...args) ?? fuseStringSearch(...args),
  intrinsic,
  specialize: specializeIf(createStringContains, (types) => types.length === 2 && isStringType(types[1])),
};
