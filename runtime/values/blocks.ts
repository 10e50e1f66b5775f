// Reads the attributes of a resource or nested block that no schema lists.
import { getOwnProperty } from "../support/records.js";
import { Unknown, type Value } from "./model.js";
import { schemaAttributeType } from "./types.js";

/**
 * The key of a callback on a known resource or block that may have attributes beyond those of its schema. Such an
 * attribute is unknown, and its name is passed to the callback. Copying the object with spread syntax retains it.
 */
export const ON_UNLISTED_READ: unique symbol = /* @__PURE__ */ Symbol();

export interface OpenObject {
  [ON_UNLISTED_READ]?: (attribute?: string) => void;
}

/** Returns an unknown value if `object`, which lacks the attribute, may have it. See `getBlockAttribute`. */
export function getUnlistedAttribute(object: Value, displayName?: string): Unknown | undefined {
  const onRead = (object as OpenObject | null)?.[ON_UNLISTED_READ];
  onRead?.(displayName);
  return onRead && new Unknown(schemaAttributeType);
}

/** Returns `object`, which is new, as open as `source`. */
export function inheritOpenness<T extends object>(object: T, source: Value): T {
  const onRead = (source as OpenObject | null)?.[ON_UNLISTED_READ];
  return onRead ? Object.assign(object, { [ON_UNLISTED_READ]: onRead }) : object;
}

/** Infers a schema's `write_only` flag from `name`. `has_password_wo` is a computed flag beside such an argument. */
export function isWriteOnlyName(name: string): boolean {
  return name.endsWith("_wo") && !name.startsWith("has_");
}

/**
 * Returns the configured attribute `name`, null if it is write-only, or else an unknown value. `displayName` is passed
 * to `onUnknownRead`; omit it if `name` was computed, and so may be sensitive.
 */
export function getBlockAttribute(
  { refinement: { configuredAttributes, onUnknownRead } }: Unknown,
  name: string,
  displayName?: string,
): Value {
  const value = configuredAttributes && getOwnProperty(configuredAttributes, name);
  if (value !== undefined) return value;
  if (isWriteOnlyName(name)) return null;
  onUnknownRead?.(displayName);
  return new Unknown(schemaAttributeType);
}
