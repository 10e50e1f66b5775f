// `max(producer...)` and `min(producer...)` keep the first extremum in a variable.
import { compareNumbers } from "../../../runtime/numbers/index.js";
import { coerceArgument } from "../../codegen/core/coerce.js";
import { getCallSite } from "../../codegen/expressions/calls/call.js";
import { lowerInvocation } from "../../codegen/expressions/calls/invoke.js";
import type { Fusion } from "../../codegen/expressions/calls/rule.js";
import { lowerElement, MAX_SMALL_SITE_COUNT } from "../../codegen/expressions/fusion/producer.js";
import * as b from "../../js/builders.js";
import { NUMBER, withPrecisionFlags } from "../../types/static-type.js";
import { getFusedCallSite, matchExpandedArguments } from "./fusion.js";

/** `operator` holds between a new extremum and the previous one. */
export function createExtremumFusion(operator: "<" | ">"): Fusion {
  return (node, context) => {
    const producer = matchExpandedArguments(node, context);
    if (!producer || producer.minSiteCount > MAX_SMALL_SITE_COUNT) return undefined;
    const location = getFusedCallSite(node, context);
    const extremum = context.declare("extremum");
    let valueFlags = 0;
    // Equal numbers can differ in precision or in the sign of zero, so the order is observable.
    producer.emit(context, { isOrdered: true, maxSiteCount: MAX_SMALL_SITE_COUNT }, (site) => {
      const inner = site.context;
      const argumentIndex = (node.arguments as readonly unknown[]).indexOf(site.element);
      const index = argumentIndex < 0 ? node.arguments.length - 1 : argumentIndex;
      const { expression, staticType } = inner.storeInTemporary(
        coerceArgument(inner, lowerElement(site), "number", index, location),
      );
      valueFlags |= staticType.valueFlags;
      const replaces = b.conditional(
        b.logical(b.hasTypeof(expression, "number"), "&&", b.hasTypeof(extremum, "number")),
        b.binary(expression, operator, extremum),
        b.logical(
          b.isUndefined(extremum),
          "||",
          b.binary(inner.callRuntime(compareNumbers, expression, extremum), operator, b.literal(0)),
        ),
      );
      inner.emitIf(replaces, b.assign(extremum, expression));
    });
    if (node.arguments.length === 1) {
      // The call without arguments folds to its failure.
      const ifEmpty = context.createNested();
      lowerInvocation(ifEmpty, location.callee!, [], { ...getCallSite(node), expandsLast: false });
      context.emitIf(b.isUndefined(extremum), ifEmpty.statements);
    }
    return { expression: extremum, staticType: withPrecisionFlags(NUMBER, valueFlags) };
  };
}
