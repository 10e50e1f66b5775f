import { EvaluationFailure } from "../../../runtime/errors/failure.js";
import { getMatchType } from "../../../runtime/functions/regex/extract.js";
import { stripGroupNames } from "../../../runtime/functions/regex/groups.js";
import { translatePattern } from "../../../runtime/functions/regex/translate.js";
import type { FunctionRule, Specialization } from "../../codegen/expressions/calls/rule.js";
import { withResultDeclaration } from "../../types/call-results.js";
import { mapChildTypes, withNull, withoutNull, type StaticType } from "../../types/static-type.js";
import { getUnionMembers } from "../../types/unions.js";

/** Selects `factory` if `pattern` translates to a JavaScript regular expression that runs in linear time. */
export function specializeNativePattern(
  factory: Specialization["factory"],
  pattern: string,
): Specialization | undefined {
  const { source, names } = stripGroupNames(pattern);
  const { linear } = translatePattern(source);
  return linear && { factory, args: [names, ...linear] };
}

/** A capture group that does not participate in a match is null. Nothing else in the result is. */
function withNullableGroups(staticType: StaticType): StaticType {
  const isGroupContainer = staticType.kind === "tuple" || staticType.kind === "object";
  return withoutNull(mapChildTypes(staticType, isGroupContainer ? withNull : withNullableGroups));
}

/** The rule of a function that takes a pattern first and returns matches. */
export function createMatchRule(factory: Specialization["factory"]): FunctionRule {
  return {
    refineType(resultType) {
      const [matchType] = getUnionMembers(resultType) ?? [];
      return matchType && withResultDeclaration(resultType, withNullableGroups(matchType));
    },
    specialize([pattern]) {
      if (typeof pattern !== "string") return undefined;
      const isValid = !(getMatchType(stripGroupNames(pattern).names) instanceof EvaluationFailure);
      return isValid ? specializeNativePattern(factory, pattern) : undefined;
    },
  };
}
