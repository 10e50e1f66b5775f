// Lowers `==`, `!=` and `!`. Static types select the cheapest equivalent test:
//
//   name == "main"    →    name === "main"
//   subnet != null    →    subnet !== null
//   x == []           →    Array.isArray(x) && x.length === 0
//   a == b            →    equal(a, b)
import { INVALID_OPERAND } from "../../../runtime/errors/catalogue.js";
import { decodeShallow, decodeString } from "../../../runtime/host/decode-shallow.js";
import { isEmptyObject, isNormalizationUniqueString, isShallowCanonical } from "../../../runtime/host/guards.js";
import { numbersEqual } from "../../../runtime/numbers/index.js";
import { evaluateNot } from "../../../runtime/operations/operators.js";
import { isRecord } from "../../../runtime/support/records.js";
import { areEqual, evaluateEquals } from "../../../runtime/values/equality.js";
import type { Value } from "../../../runtime/values/model.js";
import { isPrimitiveType } from "../../../runtime/values/types.js";
import { isNull } from "../../../runtime/values/values.js";
import * as b from "../../js/builders.js";
import type { Binary, Expression, Unary } from "../../syntax/ast.js";
import { splitBinaryChain } from "../../syntax/traversal.js";
import { BOOL, mayBeUnknownOrMarked, NEEDS_HOST_CONVERSION, UNKNOWN_OR_MARKED } from "../../types/static-type.js";
import { coerceOperand } from "../core/coerce.js";
import type { Context } from "../core/context.js";
import { emitGuardedFastPath } from "../core/fast-path.js";
import {
  callDecoder,
  emitDeepValidation,
  emitShallowValidation,
  getInputType,
  getOperandKind,
  mayBeString,
} from "../core/input.js";
import { createConstant, getNameHint, isConstant, type Operand } from "../core/operand.js";
import { emitBoxedValue, emitOperation } from "../core/operation.js";
import { lowerExpression } from "./expression.js";
import {
  emitHoistedValidation,
  hoistLoopInvariant,
  isLoopInvariant,
  lowerUnvalidated,
  lowerValidatedHoisted,
} from "./hoist.js";
import { isDouble } from "./numbers/double-arithmetic.js";
import { withOperandFlags } from "./numbers/generic.js";

/**
 * Validates the input `operand` only as far as a comparison with the constant `other` can observe. Returns undefined if
 * deep validation is required.
 */
function validateForComparison(context: Context, operand: Operand, other: Value | undefined): Operand | undefined {
  const type = getInputType(operand);
  const hasUniqueForm = other === null || typeof other === "boolean" || isNormalizationUniqueString(other);
  if (!type || !hasUniqueForm) return undefined;
  if (type.kind !== "string" && type.kind !== "any")
    return other === null && !isPrimitiveType(type) ? emitShallowValidation(context, operand) : undefined;
  const input = context.storeInTemporary(operand, getNameHint(operand));
  const hasSameType = b.hasTypeof(
    input.expression,
    typeof other === "boolean" && type.kind === "any" ? "boolean" : "string",
  );
  const mayBeAnything = other === null && type.kind === "any";
  const isValid = mayBeAnything
    ? b.logical(b.isPlainObject(input.expression), "||", context.callRuntime(isShallowCanonical, input.expression))
    : hasSameType;
  const read = callDecoder(
    context,
    context.unit.importRuntime(type.kind === "any" ? decodeShallow : decodeString),
    input,
  );
  context.emit(b.ifStatement(b.not(isValid), b.assign(input.expression as b.Identifier, read)));
  return input;
}

function createEqualityTest(context: Context, left: Operand, right: Operand): b.JsExpression {
  const isStringOrBool = ({ staticType }: Operand): boolean =>
    staticType.kind === "string" || staticType.kind === "bool";
  const isUnboxed = ({ staticType }: Operand): boolean =>
    staticType.kind !== "any" || !(staticType.valueFlags & NEEDS_HOST_CONVERSION);
  for (const [one, other] of [
    [left, right],
    [right, left],
  ]) {
    if (other.constant === null)
      return isUnboxed(one) ? b.isNull(one.expression) : context.callRuntime(isNull, one.expression);
    if (isStringOrBool(other) && (!other.staticType.nullable || isUnboxed(one)))
      return b.strictEquals(left.expression, right.expression);
  }
  if (isDouble(left) && isDouble(right)) return b.strictEquals(left.expression, right.expression);
  const areNumbers = [left, right].every(({ staticType }) => staticType.kind === "number" && !staticType.nullable);
  if (areNumbers) return context.callRuntime(numbersEqual, left.expression, right.expression);
  // Equality ignores the type of a null, so a nullable number needs no box.
  const getComparedValue = (side: Operand): b.JsExpression =>
    side.staticType.kind === "number" ? side.expression : emitBoxedValue(context, side);
  return context.callRuntime(areEqual, getComparedValue(left), getComparedValue(right));
}

/** Lowers a comparison with `[]` or `{}`, which needs only shallow validation. No list, set or map equals either. */
function lowerEmptyComparison(context: Context, operand: Operand, empty: Value | undefined): Operand | undefined {
  const isEmpty = (Array.isArray(empty) || isRecord(empty)) && Object.keys(empty).length === 0;
  if (!isEmpty || isConstant(operand)) return undefined;
  const kind = getOperandKind(operand);
  if (["list", "set", "map"].includes(kind) && !(operand.staticType.valueFlags & UNKNOWN_OR_MARKED)) {
    validateForComparison(context, operand, null);
    return createConstant(context.unit, false);
  }
  if (getInputType(operand)?.kind !== "any") return undefined;
  const { expression } = validateForComparison(context, operand, null)!;
  const isEmptyTuple = b.logical(
    b.isArray(expression),
    "&&",
    b.strictEquals(b.lengthProperty(expression), b.literal(0)),
  );
  return {
    expression: Array.isArray(empty) ? isEmptyTuple : context.callRuntime(isEmptyObject, expression),
    staticType: BOOL,
  };
}

function lowerValidatedEquality(node: Binary, context: Context, leftSource: Operand, rightSource: Operand): Operand {
  const emptyComparison =
    lowerEmptyComparison(context, leftSource, rightSource.constant) ??
    lowerEmptyComparison(context, rightSource, leftSource.constant);
  if (emptyComparison) return emptyComparison;
  const validate = (side: Expression, operand: Operand, other: Operand): Operand =>
    validateForComparison(context, operand, other.constant) ?? emitHoistedValidation(side, context, operand);
  const [left, right] = [validate(node.left, leftSource, rightSource), validate(node.right, rightSource, leftSource)];
  const hasUnknownOrMarked = (left.staticType.valueFlags | right.staticType.valueFlags) & UNKNOWN_OR_MARKED;
  return hasUnknownOrMarked || (isConstant(left) && isConstant(right))
    ? emitOperation(context, evaluateEquals, [left, right], {
        span: node,
        staticType: withOperandFlags(BOOL, left, right),
        isInfallible: true,
      })
    : { expression: createEqualityTest(context, left, right), staticType: BOOL };
}

/** Whether `side` is loop-invariant and `other` is not, as in a linear search. */
const isSearchKey = (side: Expression, other: Expression, context: Context): boolean =>
  isLoopInvariant(side, context) && !isLoopInvariant(other, context);

/**
 * Lowers the comparison in a linear search. If the search key has a unique normalization form, which is tested once,
 * host strings can be compared with `===` without being normalized.
 */
function lowerSearchEquality(node: Binary, context: Context, sides: readonly Operand[]): Operand | undefined {
  const nodes = [node.left, node.right];
  const keyIndex = nodes.findIndex((side, index) => isSearchKey(side, nodes[1 - index], context));
  if (keyIndex < 0 || !sides[1 - keyIndex].path || sides[keyIndex].path || isConstant(sides[keyIndex]))
    return undefined;
  if (sides[keyIndex].staticType.valueFlags & UNKNOWN_OR_MARKED || !sides.every(mayBeString)) return undefined;
  const [left, right] = sides.map((side) => context.storeInTemporary(side, getNameHint(side)));
  const [searchKey, candidate] = keyIndex === 0 ? [left, right] : [right, left];
  const test = (inner: Context): Operand => ({
    expression: inner.callRuntime(isNormalizationUniqueString, searchKey.expression),
    staticType: BOOL,
  });
  return emitGuardedFastPath(
    context,
    b.logical(
      hoistLoopInvariant(nodes[keyIndex], context, test, "hasUniqueForm").expression,
      "&&",
      b.hasTypeof(candidate.expression, "string"),
    ),
    () => ({ expression: b.strictEquals(left.expression, right.expression), staticType: BOOL }),
    (inner) => lowerValidatedEquality(node, inner, left, right),
    "exactType",
    "isEqual",
  );
}

function lowerEquality(node: Binary, context: Context, left: Operand, right: Operand): Operand {
  const result =
    lowerSearchEquality(node, context, [left, right]) ?? lowerValidatedEquality(node, context, left, right);
  return node.operator === "==" ? result : emitNegation(node, context, result);
}

function emitNegation(node: Expression, context: Context, operand: Operand): Operand {
  if (!mayBeUnknownOrMarked(operand.staticType) && !isConstant(operand))
    return { expression: b.not(operand.expression), staticType: BOOL };
  return emitOperation(context, evaluateNot, [operand, createConstant(context.unit, node.kind === "binary")], {
    span: node,
    staticType: operand.staticType,
    isInfallible: true,
  });
}

export function lowerNot(node: Unary, context: Context): Operand {
  const operand = coerceOperand(context, lowerExpression(node.operand, context), "bool", INVALID_OPERAND, node.operand);
  return emitNegation(node, context, operand);
}

/** Lowers a chain of `==` and `!=` iteratively, so that its length does not affect the stack depth. */
export function lowerEqualities(node: Binary, context: Context): Operand {
  const { first, links } = splitBinaryChain(node, ({ operator }) => operator === "==" || operator === "!=");
  const lowerSide = (side: Expression, other: Expression): Operand => {
    // A comparison with an empty constructor rarely allocates it, so it is not hoisted.
    if ((side.kind === "tuple" || side.kind === "object") && side.items.length === 0)
      return lowerExpression(side, context);
    if (isSearchKey(side, other, context)) return lowerValidatedHoisted(side, context);
    return lowerUnvalidated(
      side,
      context,
      other.kind === "literal" && other.value === null ? "valueOnly" : "exactType",
    );
  };

  let left = lowerSide(first, links[0].right);
  for (const link of links) {
    if (link !== links[0]) left = context.storeInTemporary(emitDeepValidation(context, left));
    left = lowerEquality(link, context, left, lowerSide(link.right, link.left));
  }
  return left;
}
