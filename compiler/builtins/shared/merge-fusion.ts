// `merge([for ...]...)` adds each argument to the result as it is produced. An argument that is an object
// constructor, an object `for` or another such call is never allocated.
import { MergeBuilder } from "../../../runtime/functions/collection/merge-builder.js";
import { createDuplicateKeyFailure } from "../../../runtime/operations/failures.js";
import { assignEntries } from "../../../runtime/operations/fast-paths.js";
import { setOwnProperty } from "../../../runtime/support/records.js";
import type { Context } from "../../codegen/core/context.js";
import { getElementDemand, type Demand } from "../../codegen/core/demand.js";
import { isUntyped } from "../../codegen/core/fast-path.js";
import type { Operand } from "../../codegen/core/operand.js";
import { getFunctionRule, type Fusion } from "../../codegen/expressions/calls/rule.js";
import { lowerKey } from "../../codegen/expressions/constructors.js";
import { lowerValue } from "../../codegen/expressions/expression.js";
import { emitForLoop, lowerControlClause } from "../../codegen/expressions/for.js";
import {
  getElementNode,
  lowerElementValue,
  type Producer,
  type Site,
} from "../../codegen/expressions/fusion/producer.js";
import * as b from "../../js/builders.js";
import type { CompilationUnit } from "../../js/unit.js";
import type { Call, For, ObjectLiteral } from "../../syntax/ast.js";
import { getLargeLiteral } from "../../syntax/large-literal.js";
import { createCollectionType, isMappingType } from "../../types/static-type.js";
import { joinElementTypes } from "./collections.js";
import { getFusedCallSite, matchExpandedArguments } from "./fusion.js";

/** Adds the entries of the object `for` in `node`. Returns an operand with the static type of that object. */
function emitEntries(node: For, context: Context, builder: b.Identifier, demand: Demand): Operand[] {
  const objects: Operand[] = [];
  context.emit(b.expressionStatement(b.methodCall(builder, "startArgument")));
  emitForLoop(node, context, { isOrdered: false }, (inner) => {
    const key = inner.storeInTemporary(
      lowerControlClause(node, "key", inner, (operand) => operand),
      "key",
    );
    const value = lowerValue(node.value, inner, getElementDemand(demand));
    objects.push({ expression: builder, staticType: createCollectionType("record", value.staticType) });
    inner.emitFailureIf(
      b.not(b.methodCall(builder, "addEntry", key.expression, value.expression)),
      inner.callRuntime(createDuplicateKeyFailure, key.expression),
      { span: node.key! },
    );
  });
  return objects;
}

function emitAttributes(node: ObjectLiteral, context: Context, builder: b.Identifier, demand: Demand): Operand[] {
  return node.items.map((item) => {
    const key = lowerKey(item.key, context);
    const value = lowerValue(item.value, context, getElementDemand(demand));
    const store = context.callRuntime(setOwnProperty, b.member(builder, "result"), key.expression, value.expression);
    context.emit(b.expressionStatement(store));
    return { expression: builder, staticType: createCollectionType("record", value.staticType) };
  });
}

/** Adds the argument at `site`. Returns operands with its static type, or undefined if that is unsupported. */
function emitArgument(call: Call, site: Site, builder: b.Identifier, demand: Demand): Operand[] | undefined {
  const { context } = site;
  const node = getElementNode(site);
  if (node?.kind === "for" && node.key && !node.groups) return emitEntries(node, context, builder, demand);
  if (node?.kind === "object" && !getLargeLiteral(node)) return emitAttributes(node, context, builder, demand);
  if (node?.kind === "call" && node.expandsLast && getFunctionRule(context, node)?.fuseExpanded === fuseExpandedMerge) {
    const nested = matchExpandedArguments(node, context);
    if (nested)
      return emitArguments(node, nested, context, declareBuilder(context, b.member(builder, "result")), demand);
  }
  const argument = lowerElementValue(site, "exactType");
  const { expression, staticType } = argument;
  if (isUntyped(staticType)) {
    const failure = context.declare("failure", b.methodCall(builder, "addUntyped", expression));
    context.emitFailureIf(failure, failure, getFusedCallSite(call, context));
    return [argument];
  }
  // Only the values determine whether the result of maps is a map, and whether null objects are an error.
  const isSupported =
    staticType.kind === "map" ? demand !== "exactType" : isMappingType(staticType) && !staticType.nullable;
  if (!isSupported) return undefined;
  context.emit(b.expressionStatement(context.callRuntime(assignEntries, b.member(builder, "result"), expression)));
  return [argument];
}

const declareBuilder = (context: Context, ...args: b.JsExpression[]): b.Identifier =>
  context.declare("builder", b.newExpression(context.unit.importRuntime(MergeBuilder), ...args));

/** Calls `emitArgument` at each site of `producer`, and concatenates the results. */
function emitArguments(
  call: Call,
  producer: Producer,
  context: Context,
  builder: b.Identifier,
  demand: Demand,
): Operand[] | undefined {
  const results: (Operand[] | undefined)[] = [];
  producer.emit(context, { isOrdered: true }, (site) => results.push(emitArgument(call, site, builder, demand)));
  return results.every((operands) => operands !== undefined) ? results.flat() : undefined;
}

/** The calls whose fusion was abandoned. Retrying them in each lowering of an enclosing call takes exponential time. */
const unfusedCalls = new WeakMap<CompilationUnit, Set<Call>>();

export const fuseExpandedMerge: Fusion = (node, context, demand) => {
  const unfused = unfusedCalls.getOrInsert(context.unit, new Set());
  const producer = unfused.has(node) ? undefined : matchExpandedArguments(node, context);
  if (!producer) return undefined;
  // The static types of the arguments are known only after lowering, so the code may have to be discarded.
  const inner = context.createNested({ isUnconditional: context.isUnconditional });
  const builder = declareBuilder(inner);
  const operands = emitArguments(node, producer, inner, builder, demand);
  const elementType = operands && joinElementTypes(operands, demand);
  if (!elementType) return void unfused.add(node);
  context.appendStatements(inner);
  return {
    expression: context.declare("merged", b.member(builder, "result")),
    staticType: createCollectionType("record", elementType),
  };
};
