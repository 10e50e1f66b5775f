// The producer of a splat over a reference or over another producer.
import { decodeShallow } from "../../../../runtime/host/decode-shallow.js";
import { createNullSplatFailure } from "../../../../runtime/operations/failures.js";
import { Unknown, type Type } from "../../../../runtime/values/model.js";
import { anyType, hasAny, listOf } from "../../../../runtime/values/types.js";
import * as b from "../../../js/builders.js";
import type { Splat } from "../../../syntax/ast.js";
import { SPLAT_ITEM } from "../../../syntax/traversal.js";
import { getIterationCost } from "../../../types/cost.js";
import {
  createAnyType,
  isSequenceType,
  toRuntimeType,
  toStaticType,
  withoutNull,
  type StaticType,
} from "../../../types/static-type.js";
import { createUnionType, getChildType, getUnionMembers, withDeclarationType } from "../../../types/unions.js";
import type { Context } from "../../core/context.js";
import { isUntyped } from "../../core/fast-path.js";
import { emitElementRead } from "../../core/input-reads.js";
import {
  callDecoder,
  createInputChild,
  emitShallowValidation,
  getInputElementType,
  getInputType,
} from "../../core/input.js";
import { emitContainerCheck } from "../../core/null-check.js";
import { createConstant, type Operand } from "../../core/operand.js";
import { lowerExpression, lowerValue } from "../expression.js";
import { emitHoistedValidation } from "../hoist.js";
import { emitCountedLoop } from "../loop.js";
import { deriveName } from "../variable-names.js";
import {
  chargeSite,
  createLoopSite,
  createProbeContext,
  lowerElement,
  matchFusibleProducer,
  MAX_PROBED_COST,
  probeReference,
  type Producer,
  type SiteVisitor,
} from "./producer.js";
import { emitCollectionSites } from "./sequences.js";

/** Returns the type of the splat item: the element type of a sequence, or else the type of the value itself. */
export function inferItemType(staticType: StaticType): StaticType | undefined {
  const items = getUnionMembers(staticType)?.map((member) =>
    isSequenceType(member) ? getChildType(member) : withoutNull(member),
  );
  return items && createUnionType(items);
}

export const getItemHint = (node: Splat): string => `${deriveName(node.target) ?? "splat"}Item`;

/** Visits the items of untyped data, which is a tuple, null or a single value, in one loop. */
function emitUntypedItems(node: Splat, context: Context, source: Operand, visit: SiteVisitor): void {
  const { staticType, path } = source;
  const target = context.storeInTemporary(source);
  const items = context.declare("items", target.expression);
  if (path)
    context.emitIf(
      b.logical(b.not(b.isArray(items)), "&&", b.not(b.isPlainObject(items))),
      b.assign(items, callDecoder(context, context.unit.importRuntime(decodeShallow), target)),
    );
  const isTuple = context.declare("isTuple", b.isArray(items));
  const singleCount = b.conditional(b.isNull(items), b.literal(0), b.literal(1));
  const length = context.declare("length", b.conditional(isTuple, b.lengthProperty(items), singleCount));
  const createValue = (body: Context, index: b.Identifier): Operand => {
    const element = path ? emitElementRead(items, index) : b.member(items, index);
    const expression = body.declare(getItemHint(node), b.conditional(isTuple, element, target.expression));
    return path
      ? createInputChild(target, index, expression, anyType, node.target)
      : {
          expression,
          staticType: withDeclarationType(createAnyType(staticType.valueFlags), inferItemType(staticType)),
        };
  };
  emitCountedLoop(context, { span: node.target, node, length, createValue }, (iteration) =>
    visit(createLoopSite(iteration)),
  );
}

/** Visits a value that is not a sequence, unless it is null. A loop lets the consumer preallocate its result. */
function emitSingleItem(node: Splat, context: Context, source: Operand, visit: SiteVisitor): void {
  const target = context.storeInTemporary(
    getInputType(source)?.kind === "object"
      ? emitShallowValidation(context, source)
      : emitHoistedValidation(node.target, context, source),
  );
  const length = context.declare("length", b.conditional(b.isNull(target.expression), b.literal(0), b.literal(1)));
  const item = { ...target, staticType: withoutNull(target.staticType) };
  emitCountedLoop(context, { span: node.target, node, length, createValue: () => item }, (iteration) =>
    visit(createLoopSite(iteration)),
  );
}

/**
 * Returns the producer of the items of the splat's target, or undefined if only the generic splat handles its type.
 * `target` has that type, and `lowerTarget` emits it.
 */
export function createItemProducer(
  node: Splat,
  target: Operand,
  lowerTarget: (context: Context) => Operand,
): Producer | undefined {
  const type = getInputType(target) ?? toRuntimeType(target.staticType);
  const { kind } = type ?? target.staticType;
  const createProducer = (emitItems: typeof emitSingleItem, elementType?: Type): Producer => ({
    elementType,
    minSiteCount: 1,
    emit: (context, _, visit) => emitItems(node, context, lowerTarget(context), visit),
  });
  const emitSequenceItems: typeof emitSingleItem = (_, context, source, visit) => {
    const sequence = getInputElementType(source) ? source : emitHoistedValidation(node.target, context, source);
    const items = emitContainerCheck(context, sequence, context.callRuntime(createNullSplatFailure), {
      span: node.target,
    });
    emitCollectionSites(context, items, node.target, { node, isOrdered: true, valueHint: getItemHint(node) }, visit);
  };
  if (isUntyped(target.staticType)) return createProducer(emitUntypedItems);
  if (type?.kind === "list" || type?.kind === "set")
    return hasAny(type) ? undefined : createProducer(emitSequenceItems, type.element);
  if (kind === "array") return target.staticType.nullable ? undefined : createProducer(emitSequenceItems);
  return kind === "any" || kind === "tuple" ? undefined : createProducer(emitSingleItem);
}

/** Returns the type of the splat's steps for an item of `itemType`, unless it varies or an empty list can fail. */
function inferStepType(node: Splat, context: Context, itemType: Type): Type | undefined {
  const { each } = node;
  const probe = createProbeContext(context);
  const inner = probe.bind(SPLAT_ITEM, { expression: b.variable("item"), staticType: toStaticType(itemType) });
  let type: Type | undefined;
  if (each.kind === "splat") {
    const elementType = matchSplatProducer(each, inner)?.elementType;
    type = elementType && listOf(elementType);
  } else if (context.analyze(each).cost <= MAX_PROBED_COST)
    type = toRuntimeType(lowerExpression(each, inner).staticType);
  if (!type) return undefined;
  // For an empty list, Terraform still applies the steps to an unknown value of the element type.
  const emptyListProbe = createProbeContext(context);
  lowerValue(each, emptyListProbe.bind(SPLAT_ITEM, createConstant(context.unit, new Unknown(itemType))));
  return emptyListProbe.handler.useCount === 0 ? type : undefined;
}

/** Returns the producer that applies the splat's steps to each of `items`. */
export function mapItemProducer(node: Splat, context: Context, items: Producer): Producer | undefined {
  const elementType = items.elementType && inferStepType(node, context, items.elementType);
  if (items.elementType && !elementType) return undefined;
  return {
    ...items,
    elementType,
    emit: (outer, { isOrdered, maxSiteCount }, visit) =>
      items.emit(outer, { isOrdered, maxSiteCount, valueHint: getItemHint(node) }, (site) => {
        const item = site.context.storeInTemporary(lowerElement(site), getItemHint(node));
        chargeSite(site, getIterationCost(node), node.target);
        const inner = site.context.with({ bindings: outer.bindings, isUnconditional: false }).bind(SPLAT_ITEM, item);
        visit({ ...site, context: inner, element: node.each });
      }),
  };
}

export function matchSplatProducer(node: Splat, context: Context): Producer | undefined {
  const target = probeReference(node.target, context);
  const items = target
    ? createItemProducer(node, target, (inner) => lowerExpression(node.target, inner))
    : matchFusibleProducer(node.target, context);
  return items && mapItemProducer(node, context, items);
}
