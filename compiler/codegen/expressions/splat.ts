// Lowers splat expressions to loops. fusion/splat.ts has the cases whose static types make the splat a producer.
//
//   subnets[*].id
//
//   const idList = new Array(subnets.length);
//   for (let i = 0; i < subnets.length; i++) idList[i] = subnets[i].id;
//
// The result is a list if the target is a list or set, and otherwise a tuple. A target that is not a sequence is
// treated as a one-element tuple, or as an empty one if it is null.
import { EvaluationFailure } from "../../../runtime/errors/failure.js";
import { createNullSplatFailure } from "../../../runtime/operations/failures.js";
import { createSplatResult, createUnknownSplatTarget, getSplatElements } from "../../../runtime/operations/splat.js";
import { Unknown, type Type } from "../../../runtime/values/model.js";
import { anyType } from "../../../runtime/values/types.js";
import { DYNAMIC } from "../../../runtime/values/values.js";
import * as b from "../../js/builders.js";
import type { Splat } from "../../syntax/ast.js";
import { SPLAT_ITEM, splitTraversal } from "../../syntax/traversal.js";
import { getIterationCost } from "../../types/cost.js";
import {
  combineValueFlags,
  createAnyType,
  createCollectionType,
  getChildTypes,
  getOwnFlags,
  mayBeUnknownOrMarked,
  NEEDS_HOST_CONVERSION,
  toBoxedType,
  toRuntimeType,
  UNKNOWN,
  UNKNOWN_OR_MARKED,
  type StaticType,
} from "../../types/static-type.js";
import { withDeclarationType } from "../../types/unions.js";
import type { Context } from "../core/context.js";
import { getElementDemand, type Demand } from "../core/demand.js";
import { createSilentHandler } from "../core/failure-handler.js";
import { isUntyped } from "../core/fast-path.js";
import { getInputElementType } from "../core/input.js";
import { emitContainerCheck } from "../core/null-check.js";
import { boxOperand, createConstant, isConstant, type Operand } from "../core/operand.js";
import { emitBoxedValue, emitOperation, type OperationOptions } from "../core/operation.js";
import { createStructure } from "./constructors.js";
import { emitWithRecovery, withoutRecovery } from "./error-recovery.js";
import { lowerValue } from "./expression.js";
import { ArrayEmitter, collectElements } from "./fusion/collect.js";
import { matchProducer } from "./fusion/producer.js";
import { createItemProducer, getItemHint, inferItemType, mapItemProducer } from "./fusion/splat.js";
import { emitHoistedValidation, lowerUnvalidated } from "./hoist.js";
import { emitLoop } from "./loop.js";

/** Applies the splat's steps to each of `items`, an array. */
function mapItems(
  node: Splat,
  context: Context,
  items: Operand,
  lowerItem: (inner: Context) => Operand,
): { expression: b.JsExpression; element: StaticType } {
  const array = new ArrayEmitter(context);
  const options = {
    span: node.target,
    node,
    isOrdered: true,
    cost: getIterationCost(node),
    valueHint: getItemHint(node),
  };
  emitLoop(context, items, options, (iteration) =>
    array.append(iteration.context, lowerItem(iteration.context.bind(SPLAT_ITEM, iteration.value)), iteration),
  );
  const { expression, staticType } = array.finish("exactType");
  return { expression, element: getChildTypes(staticType)[0] };
}

/** Lowers a splat over a list or set. Returns undefined, with nothing emitted, if the results may differ in type. */
function lowerCollectionSplat(
  node: Splat,
  context: Context,
  target: Operand,
  elementType: Type,
  demand: Demand,
): Operand | undefined {
  const inner = context.createNested();
  const items = emitContainerCheck(inner, target, context.callRuntime(createNullSplatFailure), { span: node.target });
  const { expression, element } = mapItems(node, inner, items, (body) =>
    lowerValue(node.each, body, getElementDemand(demand)),
  );
  if (!toRuntimeType(element)) return undefined;

  // For an empty collection, Terraform still applies the steps to an unknown value of the element type.
  const emptyListCheck = inner
    .createNested({ isDuplicatedCode: true })
    .bind(SPLAT_ITEM, createConstant(context.unit, new Unknown(elementType)));
  const initialUseCount = context.handler.useCount;
  lowerValue(node.each, emptyListCheck);
  if (context.handler.useCount > initialUseCount)
    inner.emit(b.ifStatement(b.strictEquals(b.lengthProperty(expression), b.literal(0)), emptyListCheck.statements));
  context.appendStatements(inner);
  return { expression, staticType: createCollectionType("list", element) };
}

/** Emits the `createSplatResult` call that combines the results for all items. */
type ResultEmitter = (context: Context, operands: readonly Operand[], options: OperationOptions) => Operand;

const emitSplatResult: ResultEmitter = (context, operands, options) =>
  emitOperation(context, createSplatResult, operands, options);

function lowerGenericSplat(node: Splat, context: Context, source: Operand, emitResult: ResultEmitter): Operand {
  const { valueFlags } = toBoxedType(source.staticType);
  const target = context.storeInTemporary(
    { expression: emitBoxedValue(context, source), staticType: createAnyType(valueFlags) },
    "target",
  );
  const items = context.emitFallibleCall("items", context.callRuntime(getSplatElements, target.expression), {
    span: node.target,
  });
  // `getSplatElements` returns one unknown item for an empty list; its result supplies only the element type.
  const staticType = createCollectionType(
    "array",
    withDeclarationType(
      createAnyType(valueFlags | UNKNOWN),
      inferItemType(source.staticType),
      getOwnFlags(source.staticType) & UNKNOWN,
    ),
  );
  const { expression, element } = mapItems(node, context, { expression: items, staticType }, (inner) =>
    boxOperand(context.unit, lowerValue(node.each, inner)),
  );
  const resultFlags =
    (element.valueFlags | valueFlags | NEEDS_HOST_CONVERSION) &
    ~(context.isKnownAndUnmarked(node) ? UNKNOWN_OR_MARKED : 0);
  return emitResult(context, [target, { expression, staticType: createAnyType(0) }], {
    span: node,
    staticType: withDeclarationType(
      createAnyType(resultFlags, undefined, false),
      createCollectionType("array", element),
      valueFlags,
    ),
    hint: "result",
  });
}

const MAX_FOLDED_ITEM_COUNT = 8;

/** Unrolls a splat over a small constant. An unknown constant yields one item, which determines the result type. */
function foldSplat(node: Splat, context: Context, target: Operand, emitResult: ResultEmitter): Operand | undefined {
  const items = isConstant(target) ? getSplatElements(target.constant) : undefined;
  if (items instanceof EvaluationFailure) return context.emitStaticFailure(items, { span: node.target });
  const isStepwise = splitTraversal(node.each).base.kind === "splatItem";
  if (!items || items.length > (isStepwise ? MAX_FOLDED_ITEM_COUNT : 1)) return undefined;
  const results = items.map((item) =>
    lowerValue(node.each, context.bind(SPLAT_ITEM, createConstant(context.unit, item, target.staticType.valueFlags))),
  );
  const staticType = createAnyType(
    combineValueFlags([target, ...results].map((operand) => operand.staticType)) | NEEDS_HOST_CONVERSION,
  );
  // Boxing hides the static type of the results, so they are never checked at compile time as an unknown value.
  return emitResult(context, [target, boxOperand(context.unit, createStructure(context, results))], {
    span: node,
    staticType: context.isKnownAndUnmarked(node)
      ? createAnyType(staticType.valueFlags & ~UNKNOWN_OR_MARKED)
      : staticType,
  });
}

/** The placeholder for results of inconsistent types. It is distinct from `DYNAMIC`, which signals a failed step. */
const INCONSISTENT_RESULTS = new Unknown(anyType);

/** In an untaken branch, a splat whose steps fail is evaluated again on an unknown target, to compute its type. */
function lowerSplatWithRecovery(node: Splat, context: Context): Operand {
  const target = context.storeInTemporary(lowerValue(node.target, withoutRecovery(context)), "target");
  const emitResult: ResultEmitter = (outer, ...rest) =>
    emitWithRecovery(outer.with({ recoveryHandler: context.recoveryHandler }), INCONSISTENT_RESULTS, (inner) =>
      emitSplatResult(withoutRecovery(inner), ...rest),
    );
  const result = emitWithRecovery(context, DYNAMIC, (inner) =>
    lowerSplatOverTarget(node, withoutRecovery(inner), target, "exactType", emitResult),
  );
  if (!mayBeUnknownOrMarked(result.staticType) || (isConstant(result) && result.constant !== DYNAMIC)) return result;
  const inner = context.createNested({ recoveryHandler: createSilentHandler() });
  const options = {
    span: node,
    staticType: createAnyType(target.staticType.valueFlags | UNKNOWN),
    isInfallible: true,
  };
  const typed = lowerSplatOverTarget(
    node,
    inner,
    emitOperation(inner, createUnknownSplatTarget, [target], options),
    "exactType",
  );
  if (isConstant(result) && isConstant(typed)) return typed;
  const expression = context.declare("result", result.expression);
  inner.emit(b.assign(expression, emitBoxedValue(inner, typed)));
  context.emitIf(b.strictEquals(expression, context.unit.importRuntime(DYNAMIC)), inner.statements);
  return {
    expression,
    staticType: withDeclarationType(
      createAnyType(result.staticType.valueFlags | typed.staticType.valueFlags),
      result.staticType,
    ),
  };
}

export function lowerSplat(node: Splat, context: Context, demand: Demand): Operand {
  if (context.recoveryHandler) return lowerSplatWithRecovery(node, context);
  const producer = matchProducer(node, context);
  if (producer) return collectElements(producer, context, demand);
  return lowerSplatOverTarget(node, context, lowerUnvalidated(node.target, context), demand);
}

function lowerSplatOverTarget(
  node: Splat,
  context: Context,
  target: Operand,
  demand: Demand,
  emitResult = emitSplatResult,
): Operand {
  const folded = foldSplat(node, context, target, emitResult);
  if (folded) return folded;
  if (!getInputElementType(target)) target = emitHoistedValidation(node.target, context, target);
  const { staticType } = target;
  const items = createItemProducer(node, target, () => target);
  const isDirect = isUntyped(staticType) || staticType.kind === "array" || context.isKnownAndUnmarked(node);
  if (items && !items.elementType && isDirect)
    return collectElements(mapItemProducer(node, context, items)!, context, demand);
  const type = toRuntimeType(staticType);
  const isCollection =
    (type?.kind === "list" || type?.kind === "set") && !context.isDuplicatedCode && context.isKnownAndUnmarked(node);
  const direct = isCollection ? lowerCollectionSplat(node, context, target, type.element, demand) : undefined;
  return (
    direct ??
    lowerGenericSplat(
      node,
      isCollection ? context.with({ isDuplicatedCode: true }) : context,
      emitHoistedValidation(node.target, context, target),
      emitResult,
    )
  );
}
