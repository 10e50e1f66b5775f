// `compact` of a producer is a filter on its elements.
import { stringType } from "../../runtime/values/types.js";
import type { FunctionRule, ProducerMatcher } from "../codegen/expressions/calls/rule.js";
import { emitFilter, MAX_SMALL_SITE_COUNT } from "../codegen/expressions/fusion/producer.js";
import { STRING } from "../types/static-type.js";
import { collectCall } from "./shared/fusion.js";
import { createElementConverter, matchListArgument } from "./shared/list-argument.js";

const matchProducer: ProducerMatcher = (node, context) => {
  const list = matchListArgument(node, context, "string");
  if (!list) return undefined;
  return {
    elementType: stringType,
    minSiteCount: list.minSiteCount,
    emit(outer, { isOrdered, maxSiteCount = 0, valueHint }, visit) {
      const mayConvert = list.elementType?.kind !== "string";
      const emitString = createElementConverter(node, outer, "string", mayConvert);
      const options = {
        isOrdered: isOrdered || mayConvert,
        maxSiteCount: Math.min(maxSiteCount, MAX_SMALL_SITE_COUNT),
        valueHint,
      };
      list.emit(outer, options, (site) => {
        const expression = emitString(site);
        emitFilter({ ...site, element: { expression, staticType: STRING } }, expression, visit);
      });
    },
  };
};

export const compactRule: FunctionRule = { matchProducer, fuse: collectCall };
