// The producer of `flatten`, which nests the loops of each element inside those of its argument.
//
//   flatten([for vpc in vpcs : [for subnet in vpc.subnets : { id = subnet.id }]])
//
//   for (...) for (...) result.push({ id: subnet.id });
import { getLeaves } from "../../../../runtime/functions/collection/flatten.js";
import type { Span } from "../../../diagnostics/source-file.js";
import * as b from "../../../js/builders.js";
import type { Expression } from "../../../syntax/ast.js";
import {
  createAnyType,
  getChildTypes,
  isSequenceType,
  toBoxedType,
  withoutNull,
  type StaticType,
} from "../../../types/static-type.js";
import { createUnionType, inferFlattenedType, withDeclarationType } from "../../../types/unions.js";
import type { Context } from "../../core/context.js";
import { emitDeepValidation, emitShallowValidation, getInputElementType } from "../../core/input.js";
import { boxOperand, type Operand } from "../../core/operand.js";
import { emitCountedLoop } from "../loop.js";
import {
  createLoopSite,
  getElementNode,
  lowerElement,
  type Producer,
  type ProducerOptions,
  type Site,
  type SiteVisitor,
} from "./producer.js";
import { emitCollectionSites, matchNestedProducer } from "./sequences.js";

const isNeverSequence = (node: Expression): boolean =>
  node.kind === "for"
    ? node.key !== undefined
    : ["object", "template", "literal", "number", "binary"].includes(node.kind);

const isLeafType = (staticType: StaticType): boolean => staticType.kind !== "any" && !isSequenceType(staticType);

const getValueType = ({ staticType }: Operand): StaticType =>
  staticType.kind === "input" ? staticType.decodedType : staticType;

/** The type of the boxed leaves of a value of `staticType`. */
function createLeafType(staticType: StaticType): StaticType {
  const boxedType = toBoxedType(staticType);
  return withDeclarationType(createAnyType(boxedType.valueFlags), inferFlattenedType(createUnionType([boxedType])));
}

/** Visits the leaves of a value of any type at one site. */
function emitBoxedLeaves(context: Context, value: Operand, span: Span, hint: string, visit: SiteVisitor): void {
  const validated = emitDeepValidation(context, value);
  const { expression } = context.storeInTemporary(boxOperand(context.unit, validated), "nested");
  const leaves = context.declare("leaves", b.withLocation(span, context.callRuntime(getLeaves, expression)));
  const length = context.declare("length", b.conditional(leaves, b.lengthProperty(leaves), b.literal(1)));
  const createValue = (body: Context, index: b.Identifier): Operand => ({
    expression: body.declare(hint, b.conditional(leaves, b.member(leaves, index), expression)),
    staticType: createLeafType(validated.staticType),
  });
  emitCountedLoop(context, { span, length, createValue }, (iteration) => visit(createLoopSite(iteration)));
}

/** Whether a null element of `sequence` can stand for `sequence` itself when that is null. */
function isNullInterchangeable(sequence: Operand, { demand }: ProducerOptions): boolean {
  return demand === "valueOnly" && getChildTypes(getValueType(sequence)).every(({ nullable }) => nullable);
}

/** Visits the elements of a sequence of leaves. A null sequence is itself a leaf, which may take a second site. */
function emitSequenceLeaves(
  context: Context,
  value: Operand,
  span: Span,
  options: ProducerOptions,
  visit: SiteVisitor,
): void {
  const sequence = context.storeInTemporary(
    getInputElementType(value) ? emitShallowValidation(context, value) : emitDeepValidation(context, value),
  );
  if (!sequence.staticType.nullable) return emitCollectionSites(context, sequence, span, options, visit);
  if (isNullInterchangeable(value, options)) {
    const expression = context.declare("items", b.logical(sequence.expression, "??", b.array([b.literal(null)])));
    const items = { ...sequence, expression, staticType: withoutNull(sequence.staticType) };
    return emitCollectionSites(context, items, span, options, visit);
  }
  const [ifNull, ifPresent] = [context.createNested(), context.createNested()];
  emitCollectionSites(ifPresent, { ...sequence, staticType: withoutNull(sequence.staticType) }, span, options, visit);
  const nullValue = { expression: b.literal(null), staticType: getValueType(value) };
  const staticType = createLeafType(nullValue.staticType);
  const element =
    options.demand === "hostResult"
      ? { ...nullValue, staticType: { ...staticType, valueFlags: 0 } }
      : { expression: boxOperand(context.unit, nullValue).expression, staticType };
  visit({ context: ifNull, element });
  context.emitIf(b.not(b.isNull(sequence.expression)), ifPresent.statements, ifNull.statements);
}

function emitLeaves(
  site: Site,
  span: Span,
  options: ProducerOptions & { maxSiteCount: number },
  visit: SiteVisitor,
): void {
  const { context } = site;
  const node = getElementNode(site);
  if (node && isNeverSequence(node)) return visit(site);
  const visitNested: SiteVisitor = (leaf) => visit({ ...leaf, iteration: undefined });
  const nested = node && matchNestedProducer(node, context);
  if (nested && nested.minSiteCount <= options.maxSiteCount)
    return flattenProducer(nested, span).emit(context, options, visitNested);

  const value = lowerElement(site, options.demand === "hostResult" ? "valueOnly" : "exactType");
  const valueType = getValueType(value);
  if (isLeafType(valueType)) return visit({ ...site, element: value });
  const hasOnlyLeaves = "element" in valueType && isLeafType(valueType.element);
  if (
    hasOnlyLeaves &&
    (!value.staticType.nullable || options.maxSiteCount > 1 || isNullInterchangeable(value, options))
  )
    emitSequenceLeaves(context, value, span, options, visitNested);
  else emitBoxedLeaves(context, value, span, options.valueHint ?? "leaf", visitNested);
}

/** Returns the producer of the leaves of `outer`. */
export function flattenProducer(outer: Producer, span: Span): Producer {
  return {
    minSiteCount: outer.minSiteCount,
    emit(context, options, visit) {
      const { isOrdered, maxSiteCount = 0 } = options;
      const innerOptions = { ...options, maxSiteCount: Math.max(1, Math.floor(maxSiteCount / outer.minSiteCount)) };
      outer.emit(context, { isOrdered, maxSiteCount: maxSiteCount === Infinity ? maxSiteCount : undefined }, (site) =>
        emitLeaves(site, span, innerOptions, visit),
      );
    },
  };
}
