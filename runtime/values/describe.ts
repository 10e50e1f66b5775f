// Describes values in error messages.
import { quoteString } from "../support/message-format.js";
import { isRecord } from "../support/records.js";

/** Describes host input: `the string "a"`, `a tuple`, `an instance of Date`. */
export function describeInput(value: unknown): string {
  if (typeof value === "string") return `the string ${quoteString(value)}`;
  if (value === null || value === undefined || Number.isNaN(value)) return `${value}`;
  if (Array.isArray(value)) return "a tuple";
  if (typeof value !== "object") return `a ${typeof value === "boolean" ? "bool" : typeof value}`;
  return isRecord(value) ? "an object" : `an instance of ${value.constructor?.name}`;
}

/** Each runtime value class has a `noun` getter, so that describing a value adds none of the classes to a bundle. */
const getNoun = (value: unknown): string | undefined =>
  isRecord(value) ? undefined : (value as { noun?: string } | null)?.noun;

/** Whether `value` is a typed or untyped null with no marks. Unlike `isNull`, it adds no class to a bundle. */
export const isUnmarkedNull = (value: unknown): boolean => value === null || getNoun(value) === "null";

/** Describes a runtime value or host input. */
export function describeValue(value: unknown): string {
  return getNoun(value) ?? describeInput(value);
}
