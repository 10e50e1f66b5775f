import type { Type } from "../../values/model.js";
import { listOf } from "../../values/types.js";
import { defineFunction, type HclFunction } from "../core/define.js";
import { replaceSubstring } from "../string/search.js";
import { findAllMatches, findFirstMatch, getMatchType } from "./extract.js";
import { NativePattern, type Translation } from "./native.js";
import type { GroupNames } from "./pattern.js";
import { createMatchSignature, createReplaceSignature } from "./signatures.js";
import { replaceMatches } from "./substitute.js";

// Specializations of regex, regexall and replace for a pattern that was translated at compile time, so that a bundle
// needs neither re2js nor the translator. They take the same arguments, and ignore the pattern argument.

export function createNativeRegex(names: GroupNames, ...translation: Translation): HclFunction {
  const pattern = new NativePattern(names, ...translation);
  return defineFunction(createMatchSignature("regex", getMatchType(names) as Type, {}), (_, text) =>
    findFirstMatch(pattern, text),
  );
}

export function createNativeRegexall(names: GroupNames, ...translation: Translation): HclFunction {
  const pattern = new NativePattern(names, ...translation);
  const signature = createMatchSignature("regexall", listOf(getMatchType(names) as Type), {});
  return defineFunction({ ...signature, infallible: true }, (_, text) => findAllMatches(pattern, text));
}

export function createNativeReplace(names: GroupNames, ...translation: Translation): HclFunction {
  const pattern = new NativePattern(names, ...translation);
  return defineFunction({ ...createReplaceSignature(), infallible: true }, (text, _, replacement) =>
    replaceMatches(pattern, text, replacement),
  );
}

export function createLiteralReplace(): HclFunction {
  return defineFunction({ ...createReplaceSignature(), infallible: true }, (text, search, replacement) =>
    replaceSubstring(text, search, replacement),
  );
}
