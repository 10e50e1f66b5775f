import { EvaluationFailure } from "../../errors/failure.js";
import { consumeBudget } from "../../support/budget.js";
import { memoizeByString } from "../../support/memoize.js";
import { BoxedValue, type Type, type Value } from "../../values/model.js";
import { anyType, listOf } from "../../values/types.js";
import { box } from "../../values/values.js";
import { createArgumentFailure, createCallFailure, defineFunction } from "../core/define.js";
import { replaceSubstring } from "../string/search.js";
import { findAllMatches, findFirstMatch, getMatchType } from "./extract.js";
import { stripGroupNames } from "./groups.js";
import { compileLinearPattern, LinearPattern } from "./linear.js";
import { NativePattern } from "./native.js";
import type { Pattern } from "./pattern.js";
import { getLengthTier } from "./short-subjects.js";
import { createMatchSignature, createReplaceSignature } from "./signatures.js";
import { extractDelimitedPattern, replaceMatches } from "./substitute.js";
import { translatePattern } from "./translate.js";

const COST_PER_PATTERN_CHARACTER = 100;

interface CompiledPattern<MatchType = Type | EvaluationFailure> {
  readonly pattern: Pattern;
  /** Faster native patterns for short subjects, indexed by length tier. */
  readonly patternsByTier: readonly Pattern[];
  /** The type of one match. It is a failure for mixed named and unnamed groups, which only `replace` accepts. */
  readonly type: MatchType;
}

/** Returns the compiled pattern, or the description of its syntax error. */
function compilePattern(text: string): CompiledPattern | string {
  consumeBudget(text.length * COST_PER_PATTERN_CHARACTER);
  const { source, names } = stripGroupNames(text);
  const { linear, short } = translatePattern(source);
  const pattern = linear ? new NativePattern(names, ...linear) : compileLinearPattern(source, names);
  if (typeof pattern === "string") return pattern;
  return {
    pattern,
    patternsByTier: short.map((translation) => new NativePattern(names, ...translation)),
    type: getMatchType(names),
  };
}

function selectPattern({ pattern, patternsByTier }: CompiledPattern, text: string): Pattern {
  const tier = getLengthTier(text);
  return tier < patternsByTier.length ? patternsByTier[tier] : pattern;
}

const getCompiledPattern = /* @__PURE__ */ memoizeByString(compilePattern, (compiled) =>
  typeof compiled !== "string" && compiled.pattern instanceof LinearPattern ? compiled.pattern.instructions : 0,
);

function getExtractor(text: string): CompiledPattern<Type> | EvaluationFailure {
  const compiled = getCompiledPattern(text);
  if (typeof compiled === "string") return createArgumentFailure(0, compiled);
  return compiled.type instanceof EvaluationFailure ? compiled.type : (compiled as CompiledPattern<Type>);
}

function inferMatchType([pattern]: Value[]): Type | EvaluationFailure {
  if (typeof pattern !== "string") return anyType;
  const extractor = getExtractor(pattern);
  return extractor instanceof EvaluationFailure ? extractor : extractor.type;
}

function inferMatchListType(args: Value[]): Type | EvaluationFailure {
  const type = inferMatchType(args);
  return type instanceof EvaluationFailure ? type : listOf(type);
}

/** Returns the first match of a regular expression: a string, or a tuple or object of its capture groups. */
export const regex = /* @__PURE__ */ defineFunction(
  /* @__PURE__ */ createMatchSignature("regex", inferMatchType, { prepare: getExtractor }),
  (compiled, text) => {
    const match = findFirstMatch(selectPattern(compiled, text), text);
    return match instanceof EvaluationFailure ? match : box(compiled.type, match);
  },
);

/** Returns all matches of a regular expression, each in the format that regex returns. */
export const regexall = /* @__PURE__ */ defineFunction(
  /* @__PURE__ */ createMatchSignature("regexall", inferMatchListType, { prepare: getExtractor }),
  (compiled, text) => new BoxedValue(listOf(compiled.type), findAllMatches(selectPattern(compiled, text), text)),
);

/** Replaces every occurrence of a substring, or every match of a regular expression between slashes. */
export const replace = /* @__PURE__ */ defineFunction(
  /* @__PURE__ */ createReplaceSignature(),
  (text, search, replacement) => {
    const source = extractDelimitedPattern(search);
    if (source === undefined) return replaceSubstring(text, search, replacement);
    const compiled = getCompiledPattern(source);
    return typeof compiled === "string"
      ? createCallFailure(compiled)
      : replaceMatches(selectPattern(compiled, text), text, replacement);
  },
);
