import { consumeBudget, consumeStringBudget } from "../../support/budget.js";
import { memoizeForCall } from "../../support/memoize.js";
import { numberType, stringType } from "../../values/types.js";
import { createArgumentFailure, createCallFailure, defineFunction } from "../core/define.js";
import { parseDateFormat } from "./date-format.js";
import { parseDuration } from "./duration.js";
import {
  describeInvalidTimestamp,
  formatTime,
  fromEpochSeconds,
  parseLenientTime,
  parseTime,
  toEpochSeconds,
} from "./timestamp.js";

/** Formats an RFC 3339 timestamp according to `format`, preserving its UTC offset. */
export const formatdate = /* @__PURE__ */ defineFunction(
  {
    name: "formatdate",
    parameters: [
      { name: "format", type: stringType, prepare: parseDateFormat },
      { name: "time", type: stringType },
    ],
    returns: stringType,
  },
  ({ segments, maxLength, isAlwaysNormalized, failure }, text) => {
    const time = parseTime(text);
    if (!time) return createArgumentFailure(1, describeInvalidTimestamp(text));
    if (failure) return failure;
    consumeBudget(segments.length);
    consumeStringBudget(maxLength);
    let result = "";
    for (const segment of segments) result += typeof segment === "string" ? segment : segment(time);
    return isAlwaysNormalized ? result : result.normalize();
  },
);

/** Adds a duration such as "1h30m" to an RFC 3339 timestamp. */
export const timeadd = /* @__PURE__ */ defineFunction(
  {
    name: "timeadd",
    parameters: [
      { name: "timestamp", type: stringType },
      { name: "duration", type: stringType, prepare: parseDuration },
    ],
    returns: stringType,
  },
  (text, { seconds, nanoseconds }) => {
    const time = parseTime(text);
    if (!time) return createCallFailure(describeInvalidTimestamp(text));
    consumeBudget(4);
    const carry = Math.floor((time.nanosecond + nanoseconds) / 1e9);
    return formatTime(fromEpochSeconds(toEpochSeconds(time) + seconds + carry, time.offset));
  },
);

/** Returns -1, 0 or 1 if the first timestamp is before, equal to or after the second. */
export const timecmp = /* @__PURE__ */ defineFunction(
  {
    name: "timecmp",
    parameters: [
      { name: "timestamp_a", type: stringType },
      { name: "timestamp_b", type: stringType },
    ],
    returns: numberType,
    resultPrecision: "int64",
  },
  (first, second) => {
    const a = parseLenientTime(first);
    if (!a) return createArgumentFailure(0, describeInvalidTimestamp(first));
    const b = parseLenientTime(second);
    if (!b) return createArgumentFailure(1, describeInvalidTimestamp(second));
    return Math.sign(toEpochSeconds(a) - toEpochSeconds(b) || a.nanosecond - b.nanosecond);
  },
);

function formatCurrentTime(): string {
  return formatTime(fromEpochSeconds(Math.floor(Date.now() / 1000), 0));
}

/** The current time in UTC, as an RFC 3339 timestamp. */
export const timestamp = /* @__PURE__ */ defineFunction(
  {
    name: "timestamp",
    parameters: [],
    returns: stringType,
    infallible: true,
    impure: "unknown",
  },
  () => formatCurrentTime(),
);

/** The current time in UTC, as an RFC 3339 timestamp that is constant within one evaluation. */
export const plantimestamp = /* @__PURE__ */ defineFunction(
  {
    name: "plantimestamp",
    parameters: [],
    returns: stringType,
    infallible: true,
    impure: "known",
  },
  () => memoizeForCall(formatCurrentTime, formatCurrentTime),
);
