import { INVALID_FUNCTION_ARGUMENT } from "../../errors/catalogue.js";
import { EvaluationFailure } from "../../errors/failure.js";
import { convertToString } from "../../operations/coerce.js";
import { checkLengthLimit, consumeBudget } from "../../support/budget.js";
import { getStablePrefix } from "../../support/graphemes.js";
import { memoizeByString } from "../../support/memoize.js";
import { checkStringLength, normalizeString } from "../../support/strings.js";
import { hasUnknownSize } from "../../values/convert.js";
import { BoxedValue, Unknown, type Value } from "../../values/model.js";
import { anyType, isSequenceKind, listOf, stringType } from "../../values/types.js";
import { getContents, getElements, getElementType, getKind, NOT_NULL } from "../../values/values.js";
import { isWhollyKnown } from "../../values/walk.js";
import {
  createArgumentFailure,
  createCallFailure,
  defineFunction,
  withBody,
  type HclFunction,
} from "../core/define.js";
import { createVerbTypeFailure, renderFormat } from "./render.js";
import { createUnrolledFormatter, type Slot } from "./short.js";
import { parseFormatTemplate, type FormatTemplate } from "./template.js";

const getFormatTemplate = /* @__PURE__ */ memoizeByString(parseFormatTemplate);

function areKnown(values: readonly Value[]): boolean {
  for (let offset = 0; offset < values.length; offset++) {
    if (typeof values[offset] === "object" && !isWhollyKnown(values[offset])) return false;
  }
  return true;
}

function createUnknownString({ source }: FormatTemplate): Unknown {
  const prefix = getStablePrefix(source.slice(0, Math.max(source.indexOf("%"), 0)));
  return new Unknown(stringType, prefix ? { notNull: true, prefix } : NOT_NULL);
}

/** Formats values according to a format string with verbs such as %s and %d. */
export const format = /* @__PURE__ */ defineFunction(
  {
    name: "format",
    parameters: [{ name: "format", type: stringType, prepare: getFormatTemplate }],
    rest: { name: "args", type: anyType, nullable: true, unknown: "all" },
    returns: stringType,
  },
  (template, values) => (areKnown(values) ? renderFormat(template, values) : createUnknownString(template)),
);

/** The specialization of `format` for a `ShortTemplate`. */
export function createShortFormat(head: string, ...slotsAndLiterals: (Slot | string)[]): HclFunction {
  const signature = { ...format.signature, parameters: [{ name: "format", type: stringType }] };
  const body = createUnrolledFormatter(head, slotsAndLiterals, (source, values) =>
    format(getFormatTemplate(source), values),
  );
  return withBody(signature, body);
}

/** `createShortFormat` where every verb is `%s` and has a known argument. A bundle omits the other verbs' code. */
export function createShortStringFormat(head: string, ...slotsAndLiterals: (Slot | string)[]): HclFunction {
  const parameters = [{ name: "format", type: stringType }] as const;
  const rest = { name: "args", type: anyType, nullable: true } as const;
  const body = createUnrolledFormatter(head, slotsAndLiterals, (_, values) => {
    let result = head;
    for (let offset = 0; offset < values.length; offset++) {
      const formatted = convertToString(values[offset], INVALID_FUNCTION_ARGUMENT);
      if (formatted instanceof EvaluationFailure) return createVerbTypeFailure("%s", "a string", values[offset]);
      result += formatted + slotsAndLiterals[2 * offset + 1];
      checkLengthLimit(result.length);
    }
    return normalizeString(checkStringLength(result));
  });
  return defineFunction({ name: "format", parameters, rest, returns: stringType }, body);
}

/** Returns the common length of the sequences in `values`, 1 if there are none, or `undefined` if one is unknown. */
function countRows(values: readonly Value[]): number | undefined | EvaluationFailure {
  let rowCount: number | undefined;
  let areLengthsKnown = true;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    let length: number | undefined;
    if (value instanceof Unknown) {
      const { type } = value;
      if (type.kind === "any" || isSequenceKind(type.kind)) areLengthsKnown = false;
      if (type.kind === "tuple") length = type.elements.length;
    } else if (isColumn(value)) {
      if (getKind(value) === "set" && hasUnknownSize(value as BoxedValue)) areLengthsKnown = false;
      else length = (getContents(value) as Value[]).length;
    }
    if (length !== undefined && length !== (rowCount ??= length)) {
      return createArgumentFailure(
        index + 1,
        `the list must have the length of the preceding lists, ${rowCount}; received ${length}`,
      );
    }
  }
  return areLengthsKnown ? (rowCount ?? 1) : undefined;
}

/** Strings stay unboxed, because no verb distinguishes a null string from an untyped null. */
function getCells(column: Value): Value[] {
  return column instanceof BoxedValue && getElementType(column).kind === "string"
    ? (column.contents as Value[])
    : getElements(column);
}

function isColumn(value: Value): boolean {
  return typeof value === "object" && Array.isArray(getContents(value));
}

/** Applies a format string once per index of the list arguments, repeating the other arguments. */
export const formatlist = /* @__PURE__ */ defineFunction(
  {
    name: "formatlist",
    parameters: [{ name: "format", type: stringType, prepare: getFormatTemplate }],
    rest: { name: "args", type: anyType, nullable: true, unknown: "all" },
    returns: /* @__PURE__ */ listOf(stringType),
  },
  (template, values) => {
    const rowCount = countRows(values);
    if (typeof rowCount !== "number") return rowCount ?? new Unknown(listOf(stringType), NOT_NULL);
    consumeBudget((rowCount + 1) * values.length);
    const columns = values.map((value) => (isColumn(value) ? getCells(value) : undefined));
    const row = values.slice();
    const results: Value[] = new Array(rowCount);
    for (let offset = 0; offset < rowCount; offset++) {
      for (let index = 0; index < columns.length; index++) {
        const column = columns[index];
        if (column !== undefined) row[index] = column[offset];
      }
      const result = areKnown(row) ? renderFormat(template, row) : new Unknown(stringType, NOT_NULL);
      if (result instanceof EvaluationFailure) return createCallFailure(() => `at element ${offset}, ${result.detail}`);
      results[offset] = result;
    }
    return results;
  },
);
