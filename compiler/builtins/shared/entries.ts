// The producers of `keys` and `values`.
import type { EvaluationFailure } from "../../../runtime/errors/failure.js";
import type { Type, Value } from "../../../runtime/values/model.js";
import { hasAny, stringType } from "../../../runtime/values/types.js";
import { isUntyped } from "../../codegen/core/fast-path.js";
import { getInputType } from "../../codegen/core/input.js";
import type { ProducerMatcher } from "../../codegen/expressions/calls/rule.js";
import { probeReference } from "../../codegen/expressions/fusion/producer.js";
import { emitCollectionSites } from "../../codegen/expressions/fusion/sequences.js";
import { toRuntimeType } from "../../types/static-type.js";
import { getOnlyArgument, lowerContainerArgument } from "./fusion.js";

/** Matches a call that returns the `part` of each entry: a list for a map, and a tuple for an object. */
export function createEntryMatcher(
  part: "key" | "value",
  createFailure: (argument: Value) => EvaluationFailure,
): ProducerMatcher {
  return (node, context) => {
    const source = getOnlyArgument(node);
    const mapping = source && probeReference(source, context);
    if (!mapping) return undefined;
    const type = getInputType(mapping) ?? toRuntimeType(mapping.staticType);
    let elementType: Type | undefined;
    if (type?.kind === "map" && !hasAny(type)) elementType = part === "key" ? stringType : type.element;
    else if (!isUntyped(mapping.staticType) && mapping.staticType.kind !== "record") return undefined;
    return {
      elementType,
      minSiteCount: 1,
      source,
      emit(outer, options, visit) {
        const entries = lowerContainerArgument(node, 0, outer, "map", (value) =>
          outer.callRuntime(createFailure, value),
        );
        emitCollectionSites(outer, entries, node, part === "key" ? { isOrdered: options.isOrdered } : options, (site) =>
          visit({ ...site, element: site.iteration![part] }),
        );
      },
    };
  };
}
