import type { EvaluationFailure } from "../../errors/failure.js";
import type { HclNumber } from "../../numbers/hcl-number.js";
import { consumeBudget, consumeStringBudget } from "../../support/budget.js";
import { countGraphemes, hasSingleUnitGraphemes, skipGraphemes, splitGraphemes } from "../../support/graphemes.js";
import { checkStringLength, isBelowCombiningRange, mayCompose, normalizeString } from "../../support/strings.js";
import { Unknown } from "../../values/model.js";
import { boolType, listOf, numberType, stringType } from "../../values/types.js";
import { NOT_NULL } from "../../values/values.js";
import { editAscii } from "../core/bytes.js";
import { createArgumentFailure, createCallFailure, defineFunction } from "../core/define.js";
import { createParameterRangeFailure, toInt64Argument } from "../core/operands.js";
import { correctLowerCase, correctUpperCase, toTitleCase } from "./case.js";
import { containsSubstring, replaceSubstring, splitString } from "./search.js";
import { getCodePointSet, trimCodePoints, trimLineBreaks, trimSpace } from "./trim.js";

// A substring of an NFC string is in NFC, so functions that only slice need not normalize.

/** Converts the letters of a string to upper case. */
export const upper = /* @__PURE__ */ defineFunction(
  {
    name: "upper",
    parameters: [{ name: "str", type: stringType }],
    returns: stringType,
    infallible: true,
  },
  (string) => {
    const mapped = checkStringLength(string).toUpperCase();
    return mapped.length === string.length && isBelowCombiningRange(mapped) ? mapped : correctUpperCase(string, mapped);
  },
);

/** Converts the letters of a string to lower case. */
export const lower = /* @__PURE__ */ defineFunction(
  {
    name: "lower",
    parameters: [{ name: "str", type: stringType }],
    returns: stringType,
    infallible: true,
  },
  (string) => {
    const mapped = checkStringLength(string).toLowerCase();
    return mapped.length === string.length && isBelowCombiningRange(string) ? mapped : correctLowerCase(string, mapped);
  },
);

/** Converts the first letter of each word to upper case. */
export const title = /* @__PURE__ */ defineFunction(
  {
    name: "title",
    parameters: [{ name: "str", type: stringType }],
    returns: stringType,
    infallible: true,
  },
  (string) => toTitleCase(string),
);

/** Joins the strings of one or more lists, with a separator between them. */
export const join = /* @__PURE__ */ defineFunction(
  {
    name: "join",
    parameters: [{ name: "separator", type: stringType }],
    rest: { name: "lists", type: /* @__PURE__ */ listOf(stringType) },
    returns: stringType,
  },
  (separator, lists) => {
    if (lists.length === 0) return createCallFailure("expected at least 1 list after the separator; received 0");
    let composes = mayCompose(separator);
    let count = 0;
    let length = 0;
    for (let index = 0; index < lists.length; index++) {
      const list = lists[index];
      consumeBudget(list.length);
      count += list.length;
      for (let offset = 0; offset < list.length; offset++) {
        const item = list[offset];
        if (item === null) return createArgumentFailure(index + 1, `element ${offset} must be a string; received null`);
        composes ||= mayCompose(item);
        length += item.length;
      }
    }
    consumeStringBudget(length + separator.length * Math.max(count - 1, 0));
    const joined = (lists.length === 1 ? lists[0] : lists.flat()).join(separator);
    return composes ? normalizeString(joined) : joined;
  },
);

/** Splits a string at each occurrence of a separator. */
export const split = /* @__PURE__ */ defineFunction(
  {
    name: "split",
    parameters: [
      { name: "separator", type: stringType },
      { name: "str", type: stringType },
    ],
    returns: /* @__PURE__ */ listOf(stringType),
    infallible: true,
  },
  (separator, string) => splitString(string, separator),
);

/**
 * Returns a substring, in grapheme clusters. A negative offset counts from the end; a negative length takes the rest.
 */
export const substr = /* @__PURE__ */ defineFunction(
  {
    name: "substr",
    parameters: [
      { name: "str", type: stringType },
      { name: "offset", type: numberType },
      { name: "length", type: numberType },
    ],
    returns: stringType,
  },
  (string, offsetArgument, lengthArgument) => {
    const offset = toIntegerArgument(offsetArgument, "offset");
    if (typeof offset !== "number") return offset;
    const length = toIntegerArgument(lengthArgument, "length");
    if (typeof length !== "number") return length;
    const start = getGraphemeOffset(string, offset);
    // With a negative `offset`, Terraform also treats a `length` of 0 as the rest of the string.
    const takesRest = length < 0 || (length === 0 && offset < 0);
    return takesRest ? string.slice(start) : string.slice(start, skipGraphemes(string, start, length));
  },
);

/** Returns the UTF-16 offset of the grapheme cluster at `index`, which counts from the end if negative. */
function getGraphemeOffset(string: string, index: number): number {
  if (index >= 0) return skipGraphemes(string, 0, index);
  const count = countGraphemes(string);
  return count === string.length ? Math.max(count + index, 0) : skipGraphemes(string, 0, count + index);
}

/** Converts the argument `name` to Go's `int`. Rounding above 2^53 is unobservable, as no string is that long. */
function toIntegerArgument(number: HclNumber, name: string): number | EvaluationFailure {
  const integer = toInt64Argument(number, name);
  return typeof integer === "bigint" ? Number(integer) : integer;
}

/** Reverses the grapheme clusters of a string. */
export const strrev = /* @__PURE__ */ defineFunction(
  {
    name: "strrev",
    parameters: [{ name: "str", type: stringType }],
    returns: stringType,
    infallible: true,
  },
  (string) => {
    const ascii = string.includes("\r") ? undefined : editAscii(string, (bytes) => bytes.reverse());
    if (ascii !== undefined) return ascii;
    if (string.length > 256 || !hasSingleUnitGraphemes(string))
      return normalizeString(splitGraphemes(string).reverse().join(""));
    consumeBudget(string.length);
    let reversed = "";
    for (let offset = string.length - 1; offset >= 0; offset--) reversed += string[offset];
    return reversed;
  },
);

/** Adds spaces to the start of every line but the first. */
export const indent = /* @__PURE__ */ defineFunction(
  {
    name: "indent",
    parameters: [
      { name: "spaces", type: numberType },
      { name: "str", type: stringType },
    ],
    returns: stringType,
  },
  (spaces, string) => {
    const count = toIntegerArgument(spaces, "spaces");
    if (typeof count !== "number") return count;
    if (count < 0) return createParameterRangeFailure("spaces", "non-negative", spaces);
    consumeStringBudget(count);
    return replaceSubstring(string, "\n", "\n" + " ".repeat(count));
  },
);

/** Returns whether a string starts with a prefix. */
export const startswith = /* @__PURE__ */ defineFunction(
  {
    name: "startswith",
    parameters: [
      { name: "str", type: stringType, unknown: "all" },
      { name: "prefix", type: stringType },
    ],
    returns: boolType,
    infallible: true,
  },
  (string, prefix) => {
    if (typeof string === "string") return string.startsWith(checkStringLength(prefix));
    const knownPrefix = (string as Unknown).refinement.prefix ?? "";
    // Terraform compares the lengths in UTF-8.
    const encoder = new TextEncoder();
    const isDecidable = encoder.encode(knownPrefix).length >= encoder.encode(checkStringLength(prefix)).length;
    return isDecidable ? knownPrefix.startsWith(prefix) : new Unknown(boolType, NOT_NULL);
  },
);

/** Returns whether a string ends with a suffix. */
export const endswith = /* @__PURE__ */ defineFunction(
  {
    name: "endswith",
    parameters: [
      { name: "str", type: stringType },
      { name: "suffix", type: stringType },
    ],
    returns: boolType,
    infallible: true,
  },
  (string, suffix) => string.endsWith(checkStringLength(suffix)),
);

/** Returns whether a string contains a substring. */
export const strcontains = /* @__PURE__ */ defineFunction(
  {
    name: "strcontains",
    parameters: [
      { name: "str", type: stringType, unknown: "all" },
      { name: "substr", type: stringType, unknown: "all" },
    ],
    returns: boolType,
    infallible: true,
  },
  // Unlike the other string functions, Terraform's `strcontains` does not refine an unknown result as non-null.
  (string, substring) =>
    typeof string === "string" && typeof substring === "string"
      ? containsSubstring(string, substring)
      : new Unknown(boolType),
);

/** Removes a prefix from a string, if present. */
export const trimprefix = /* @__PURE__ */ defineFunction(
  {
    name: "trimprefix",
    parameters: [
      { name: "str", type: stringType },
      { name: "prefix", type: stringType },
    ],
    returns: stringType,
    infallible: true,
  },
  (string, prefix) => (string.startsWith(checkStringLength(prefix)) ? string.slice(prefix.length) : string),
);

/** Removes a suffix from a string, if present. */
export const trimsuffix = /* @__PURE__ */ defineFunction(
  {
    name: "trimsuffix",
    parameters: [
      { name: "str", type: stringType },
      { name: "suffix", type: stringType },
    ],
    returns: stringType,
    infallible: true,
  },
  (string, suffix) =>
    string.endsWith(checkStringLength(suffix)) ? string.slice(0, string.length - suffix.length) : string,
);

/** Removes the characters of a set from both ends of a string. */
export const trim = /* @__PURE__ */ defineFunction(
  {
    name: "trim",
    parameters: [
      { name: "str", type: stringType },
      { name: "cutset", type: stringType, prepare: (cutset: string) => getCodePointSet(cutset) },
    ],
    returns: stringType,
    infallible: true,
  },
  (string, cutset) => trimCodePoints(string, cutset),
);

/** Removes leading and trailing whitespace from a string. */
export const trimspace = /* @__PURE__ */ defineFunction(
  {
    name: "trimspace",
    parameters: [{ name: "str", type: stringType }],
    returns: stringType,
    infallible: true,
  },
  (string) => trimSpace(string),
);

/** Removes the line breaks at the end of a string. */
export const chomp = /* @__PURE__ */ defineFunction(
  {
    name: "chomp",
    parameters: [{ name: "str", type: stringType }],
    returns: stringType,
    infallible: true,
  },
  (string) => trimLineBreaks(string),
);
