import { quoteString } from "../../support/message-format.js";
import { checkStringLength } from "../../support/strings.js";

/** A local date and time, `offset` minutes ahead of UTC. `month` and `day` are 1-based. */
export interface Time {
  readonly year: number;
  readonly month: number;
  readonly day: number;
  readonly hour: number;
  readonly minute: number;
  readonly second: number;
  readonly nanosecond: number;
  readonly offset: number;
}

const STRICT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;
const LENIENT = /^\d{4}-\d\d-\d\dT\d\d?:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-](?:[01]\d|2[0-4]):(?:[0-5]\d|60))$/;

const DAYS_IN_400_YEARS = 146_097;
/** From 0000-03-01 to 1970-01-01. Years are counted from March below, which puts the leap day last. */
const DAYS_TO_EPOCH = 719_468;

function countDaysBeforeYear(year: number): number {
  return year * 365 + Math.floor(year / 4) - Math.floor(year / 100) + Math.floor(year / 400);
}

function countDaysBeforeMonth(monthsAfterMarch: number): number {
  return ((153 * monthsAfterMarch + 2) / 5) | 0;
}

export function toEpochDays(year: number, month: number, day: number): number {
  return (
    countDaysBeforeYear(month > 2 ? year : year - 1) + countDaysBeforeMonth((month + 9) % 12) + day - 1 - DAYS_TO_EPOCH
  );
}

export function toEpochSeconds({ year, month, day, hour, minute, second, offset }: Time): number {
  return toEpochDays(year, month, day) * 86_400 + hour * 3600 + (minute - offset) * 60 + second;
}

/** The inverse of `toEpochSeconds`. Integer arithmetic is several times faster than a `Date`. */
export function fromEpochSeconds(seconds: number, offset: number): Time {
  const local = seconds + offset * 60;
  const epochDays = Math.floor(local / 86_400);
  const secondOfDay = (local - epochDays * 86_400) | 0;
  const days = epochDays + DAYS_TO_EPOCH;
  let year = Math.floor((days * 400) / DAYS_IN_400_YEARS);
  if (countDaysBeforeYear(year + 1) <= days) year++;
  const dayOfYear = days - countDaysBeforeYear(year);
  const monthsAfterMarch = ((5 * dayOfYear + 2) / 153) | 0;
  return {
    year: monthsAfterMarch < 10 ? year : year + 1,
    month: ((monthsAfterMarch + 2) % 12) + 1,
    day: dayOfYear - countDaysBeforeMonth(monthsAfterMarch) + 1,
    hour: (secondOfDay / 3600) | 0,
    minute: ((secondOfDay / 60) | 0) % 60,
    second: secondOfDay % 60,
    nanosecond: 0,
    offset,
  };
}

function readTwoDigits(text: string, index: number): number {
  return (text.charCodeAt(index) - 48) * 10 + text.charCodeAt(index + 1) - 48;
}

function isValidDate(year: number, month: number, day: number): boolean {
  if (month < 1 || month > 12 || day < 1) return false;
  return day <= 28 || month === 12 ? day <= 31 : toEpochDays(year, month, day) < toEpochDays(year, month + 1, 1);
}

/** Extracts and range-checks the fields of `text`, which must match `LENIENT` and have a two-digit hour. */
function readFields(text: string): Time | undefined {
  const year = readTwoDigits(text, 0) * 100 + readTwoDigits(text, 2);
  const month = readTwoDigits(text, 5);
  const day = readTwoDigits(text, 8);
  const hour = readTwoDigits(text, 11);
  const minute = readTwoDigits(text, 14);
  const second = readTwoDigits(text, 17);
  if (!isValidDate(year, month, day) || hour > 23 || minute > 59 || second > 59) return undefined;
  const isUtc = text[text.length - 1] === "Z";
  const zone = text.length - (isUtc ? 1 : 6);
  const absoluteOffset = isUtc ? 0 : readTwoDigits(text, zone + 1) * 60 + readTwoDigits(text, zone + 4);
  const nanosecond = zone > 19 ? Number(text.slice(20, Math.min(zone, 29)).padEnd(9, "0")) : 0;
  return {
    year,
    month,
    day,
    hour,
    minute,
    second,
    nanosecond,
    offset: text[zone] === "-" ? 0 - absoluteOffset : absoluteOffset,
  };
}

/** RFC 3339, with a capital T and Z and no leap second. */
export function parseTime(text: string): Time | undefined {
  return STRICT.test(checkStringLength(text)) ? readFields(text) : undefined;
}

/** Also accepts a one-digit hour, a decimal comma, and offsets up to 24:60, as `timecmp` does. */
export function parseLenientTime(text: string): Time | undefined {
  if (!LENIENT.test(checkStringLength(text))) return undefined;
  return readFields(text[12] === ":" ? `${text.slice(0, 11)}0${text.slice(11)}` : text);
}

export function describeInvalidTimestamp(text: string): () => string {
  return () =>
    LENIENT.test(text) && !parseLenientTime(text)
      ? `the timestamp has a date or time field that is out of range; received ${quoteString(text)}`
      : `the timestamp must be in RFC 3339 format, such as "2024-05-31T17:30:00Z" or "2024-05-31T19:30:00+02:00"; received ${quoteString(text)}`;
}

export function formatTwoDigits(n: number): string {
  return n < 10 ? `0${n}` : `${n}`;
}

export function formatYear(year: number): string {
  return year >= 1000 ? `${year}` : `${year < 0 ? "-" : ""}${`${Math.abs(year)}`.padStart(4, "0")}`;
}

export function formatOffset(offset: number, separator: string): string {
  const absoluteOffset = Math.abs(offset);
  return `${offset < 0 ? "-" : "+"}${formatTwoDigits((absoluteOffset / 60) | 0)}${separator}${formatTwoDigits(absoluteOffset % 60)}`;
}

export function formatZone({ offset }: Time): string {
  return offset === 0 ? "Z" : formatOffset(offset, ":");
}

export function formatTime(time: Time): string {
  const date = `${formatYear(time.year)}-${formatTwoDigits(time.month)}-${formatTwoDigits(time.day)}`;
  return `${date}T${formatTwoDigits(time.hour)}:${formatTwoDigits(time.minute)}:${formatTwoDigits(time.second)}${formatZone(time)}`;
}
