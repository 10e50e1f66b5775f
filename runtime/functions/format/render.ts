import { EvaluationFailure } from "../../errors/failure.js";
import { formatNumber } from "../../numbers/format.js";
import { isNumber, numberToString } from "../../numbers/hcl-number.js";
import { isInteger } from "../../numbers/integer.js";
import { parseNumber } from "../../numbers/parse.js";
import { checkLengthLimit, consumeBudget, consumeStringBudget } from "../../support/budget.js";
import { countGraphemes, skipGraphemes } from "../../support/graphemes.js";
import { quoteString } from "../../support/message-format.js";
import { checkStringLength, mayCompose, normalizeString, parseBool } from "../../support/strings.js";
import { describeValue } from "../../values/describe.js";
import type { Value } from "../../values/model.js";
import { catchFailure, createArgumentFailure, createCallFailure } from "../core/define.js";
import { describeExpectedNumber } from "../core/operands.js";
import { encodeJson } from "../json/encode.js";
import { formatFloat, formatInteger } from "./numbers.js";
import type { FormatTemplate, Verb } from "./template.js";

function padToWidth(string: string, { flags, width }: Verb): string {
  if (width === 0) return string;
  consumeStringBudget(width);
  const length = width + string.length - countGraphemes(string);
  const filler = flags.includes("0") ? "0" : " ";
  return flags.includes("-") ? string.padEnd(length, filler) : string.padStart(length, filler);
}

export function createVerbTypeFailure(source: string, expected: string, value: Value): EvaluationFailure {
  return createCallFailure(
    () => `the value for ${quoteString(source)} must be ${expected}; received ${describeValue(value)}`,
  );
}

function formatDefault(verb: Verb, value: Value): string | EvaluationFailure {
  if (!verb.flags.includes("#")) {
    if (typeof value === "string") return padToWidth(value, verb);
    const isShort = Number.isInteger(value) && Math.abs(value as number) < 1e6;
    if (isNumber(value)) return padToWidth(isShort ? numberToString(value) : formatNumber(value, "g", -1), verb);
  }
  return catchFailure(() => padToWidth(encodeJson(value), verb));
}

function formatString(verb: Verb, value: Value): string | EvaluationFailure {
  if (typeof value === "boolean") value = `${value}`;
  else if (isNumber(value)) value = numberToString(value);
  if (typeof value !== "string") return createVerbTypeFailure(verb.source, "a string", value);
  const truncated = verb.precision > 0 ? value.slice(0, skipGraphemes(value, 0, verb.precision)) : value;
  return padToWidth(verb.letter === "q" ? encodeJson(truncated) : truncated, verb);
}

function formatVerb(verb: Verb, value: Value): string | EvaluationFailure {
  const { letter } = verb;
  if (letter === "v") return formatDefault(verb, value);
  if (letter === "s" || letter === "q") return formatString(verb, value);
  if (letter === "t") {
    const bool = typeof value === "string" ? parseBool(value) : value;
    return typeof bool === "boolean" ? `${bool}` : createVerbTypeFailure(verb.source, "a bool", value);
  }
  const n = typeof value === "string" ? parseNumber(value) : value;
  if (!isNumber(n)) return createVerbTypeFailure(verb.source, "a number", value);
  if (letter !== "d" && "efgEG".includes(letter)) return formatFloat(verb, n);
  return isInteger(n)
    ? formatInteger(verb, n)
    : createCallFailure(describeExpectedNumber("an integer", n, `the value for ${quoteString(verb.source)}`));
}

function createTemplateMismatchFailure({ errorMessage, arity }: FormatTemplate, count: number): EvaluationFailure {
  if (errorMessage) return createCallFailure(errorMessage);
  const reason = `the format string requires ${arity} ${arity === 1 ? "value" : "values"}; received ${count}`;
  return count < arity ? createCallFailure(reason) : createArgumentFailure(arity + 1, reason);
}

/** Formats `values`, which must be wholly known, according to `template`. */
export function renderFormat(template: FormatTemplate, values: readonly Value[]): string | EvaluationFailure {
  const { verbs, arity } = template;
  if (template.errorMessage !== undefined || values.length < arity)
    return createTemplateMismatchFailure(template, values.length);
  consumeBudget(verbs.length);
  let { head: string, mayCompose: composes } = template;
  for (let offset = 0; offset < verbs.length; offset++) {
    const verb = verbs[offset];
    const value = values[verb.index];
    let formatted: string | EvaluationFailure;
    if (typeof value === "string" && verb.copiesString) formatted = value;
    else if (verb.copiesInteger && Number.isInteger(value)) formatted = `${value as number}`;
    else if (typeof (formatted = formatVerb(verb, value)) !== "string") return formatted;
    // Padding and quotes are ASCII, so only the start of the string itself can compose under NFC.
    composes ||= typeof value === "string" && mayCompose(value);
    string = verb.trailingText === "" ? string + formatted : string + formatted + verb.trailingText;
    checkLengthLimit(string.length);
  }
  if (values.length > arity) return createTemplateMismatchFailure(template, values.length);
  return composes ? normalizeString(checkStringLength(string)) : checkStringLength(string);
}
