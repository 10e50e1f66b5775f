import type { EvaluationFailure } from "../../errors/failure.js";
import { consumeBudget } from "../../support/budget.js";
import { quoteString } from "../../support/message-format.js";
import { isBelowCombiningRange } from "../../support/strings.js";
import { createArgumentFailure } from "../core/define.js";
import { formatOffset, formatTwoDigits, formatYear, formatZone, toEpochDays, type Time } from "./timestamp.js";

type Field = (time: Time) => string;

/** A parsed format. `failure` is deferred, because Terraform reports an invalid timestamp first. */
export interface DateFormat {
  readonly segments: readonly (string | Field)[];
  /** An upper bound on the length of the formatted date. */
  readonly maxLength: number;
  readonly isAlwaysNormalized: boolean;
  readonly failure: EvaluationFailure | undefined;
}

const MONTHS =
  /* @__PURE__ */ "January February March April May June July August September October November December".split(" ");
const WEEKDAYS = /* @__PURE__ */ "Thursday Friday Saturday Sunday Monday Tuesday Wednesday".split(" ");
const MAX_FIELD_LENGTH = 9;

function getWeekdayName({ year, month, day }: Time): string {
  return WEEKDAYS[((toEpochDays(year, month, day) % 7) + 7) % 7];
}

const FIELDS: Readonly<Record<string, Field>> = {
  YYYY: ({ year }) => formatYear(year),
  YY: ({ year }) => formatTwoDigits(year % 100),
  MMMM: ({ month }) => MONTHS[month - 1],
  MMM: ({ month }) => MONTHS[month - 1].slice(0, 3),
  MM: ({ month }) => formatTwoDigits(month),
  M: ({ month }) => `${month}`,
  DD: ({ day }) => formatTwoDigits(day),
  D: ({ day }) => `${day}`,
  EEEE: getWeekdayName,
  EEE: (time) => getWeekdayName(time).slice(0, 3),
  hh: ({ hour }) => formatTwoDigits(hour),
  h: ({ hour }) => `${hour}`,
  HH: ({ hour }) => formatTwoDigits(hour % 12 || 12),
  H: ({ hour }) => `${hour % 12 || 12}`,
  AA: ({ hour }) => (hour < 12 ? "AM" : "PM"),
  aa: ({ hour }) => (hour < 12 ? "am" : "pm"),
  mm: ({ minute }) => formatTwoDigits(minute),
  m: ({ minute }) => `${minute}`,
  ss: ({ second }) => formatTwoDigits(second),
  s: ({ second }) => `${second}`,
  ZZZZZ: ({ offset }) => formatOffset(offset, ":"),
  ZZZZ: ({ offset }) => formatOffset(offset, ""),
  ZZZ: ({ offset }) => (offset === 0 ? "UTC" : formatOffset(offset, "")),
  Z: formatZone,
};

function isLetter(character: string): boolean {
  return (character >= "a" && character <= "z") || (character >= "A" && character <= "Z");
}

/** Returns the end offset of the token at `start`: a quoted literal, a run of one letter, or other characters. */
function findTokenEnd(format: string, start: number): number {
  const first = format[start];
  let end = start + 1;
  if (first === "'") {
    if (format[end] === "'") return end + 1;
    while ((end = format.indexOf("'", end) + 1) > 0 && format[end] === "'") end++;
    return end || format.length;
  }
  if (isLetter(first)) while (format[end] === first) end++;
  else while (end < format.length && format[end] !== "'" && !isLetter(format[end])) end++;
  return end;
}

function readToken(token: string): string | Field | EvaluationFailure {
  if (token[0] === "'") {
    if (token.length === 1 || !token.endsWith("'"))
      return createArgumentFailure(0, "the format has an unterminated quoted literal");
    return token === "''" ? "'" : token.slice(1, -1).replaceAll("''", "'");
  }
  if (!isLetter(token[0])) return token;
  if (Object.hasOwn(FIELDS, token)) return FIELDS[token];
  return createArgumentFailure(0, () => {
    const related = Object.keys(FIELDS).filter((name) => name[0] === token[0]);
    const advice = related.length > 0 ? `use ${related.join(" or ")}, or ` : "";
    return `${quoteString(token)} is not a date format verb: ${advice}put literal letters in single quotes`;
  });
}

export function parseDateFormat(format: string): DateFormat {
  consumeBudget(format.length);
  const segments: (string | Field)[] = [];
  let maxLength = 0;
  let failure: EvaluationFailure | undefined;
  for (let start = 0, end; start < format.length && !failure; start = end) {
    end = findTokenEnd(format, start);
    const segment = readToken(format.slice(start, end));
    if (typeof segment === "object") failure = segment;
    else segments.push(segment);
    maxLength += typeof segment === "string" ? segment.length : MAX_FIELD_LENGTH;
  }
  return { segments, maxLength, isAlwaysNormalized: isBelowCombiningRange(format), failure };
}
