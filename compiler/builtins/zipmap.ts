// `zipmap(keys(map), values)` is one unordered loop over `map` if `values` has an element for each of its entries.
import { INVALID_OBJECT_KEY } from "../../runtime/errors/catalogue.js";
import { createNotMappingFailure } from "../../runtime/functions/collection/maps.js";
import { setOwnProperty } from "../../runtime/support/records.js";
import { coerceOperand } from "../codegen/core/coerce.js";
import { getElementDemand } from "../codegen/core/demand.js";
import type { FunctionRule, Fusion } from "../codegen/expressions/calls/rule.js";
import { chargeSite, lowerElementValue, matchProducer } from "../codegen/expressions/fusion/producer.js";
import * as b from "../js/builders.js";
import type { Call, Expression } from "../syntax/ast.js";
import { stripParentheses } from "../syntax/traversal.js";
import { createCollectionType, NULL } from "../types/static-type.js";
import { getChildType } from "../types/unions.js";
import { lowerContainerArgument, matchKeysCall } from "./shared/fusion.js";
import { createRecordType } from "./shared/type-rules.js";

/** Whether `first` and `second` are the same variable, followed by the same attributes. */
function isSameReference(first: Expression, second: Expression): boolean {
  if (first.kind === "attribute" && second.kind === "attribute")
    return first.name === second.name && isSameReference(first.target, second.target);
  return first.kind === "variable" && second.kind === "variable" && first.name === second.name;
}

const ENTRY_COST = 2;

const fuse: Fusion = (node, context, demand) => {
  const [keys, values] = node.arguments.map(stripParentheses);
  const mapping = node.arguments.length === 2 ? matchKeysCall(keys, context) : undefined;
  const producer = mapping && matchProducer(keys, context) && matchProducer(values, context);
  if (!producer?.source || !isSameReference(mapping!, producer.source)) return undefined;
  lowerContainerArgument(keys as Call, 0, context, "map", (value) =>
    context.callRuntime(createNotMappingFailure, value),
  );
  const result = context.declare("result", b.object([]));
  let elementType = NULL;
  producer.emit(context, { isOrdered: false }, (site) => {
    const key = coerceOperand(site.context, site.iteration!.key, "string", INVALID_OBJECT_KEY, keys);
    const value = lowerElementValue(site, getElementDemand(demand));
    elementType = value.staticType;
    chargeSite(site, ENTRY_COST, node);
    site.context.emit(
      b.expressionStatement(context.callRuntime(setOwnProperty, result, key.expression, value.expression)),
    );
  });
  return { expression: result, staticType: createCollectionType(producer.elementType ? "map" : "record", elementType) };
};

export const zipmapRule: FunctionRule = { inferType: ([, values]) => createRecordType(getChildType(values)), fuse };
