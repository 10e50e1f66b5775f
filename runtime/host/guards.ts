// Guards that test whether host input is canonical: already in the runtime's representation, so that it needs no
// decoder. They copy nothing, and false negatives are allowed.
import { MAX_EXACT_INTEGER } from "../numbers/hcl-number.js";
import { consumeBudget } from "../support/budget.js";
import { evaluationState } from "../support/evaluation-state.js";
import { hasKey, isPrototypePolluted, isRecord } from "../support/records.js";
import { isNormalizationUnique, isProvablyNormalized } from "../support/strings.js";

type Fields = Record<string, unknown>;

export function isNormalizedString(value: unknown): value is string {
  return typeof value === "string" && isProvablyNormalized(value);
}

export function isSafeRangeNumber(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) < MAX_EXACT_INTEGER;
}

/** Whether `value`, which is not a plain object, is valid input at its top level. */
export function isShallowCanonical(value: unknown): boolean {
  return (
    value === null ||
    typeof value === "string" ||
    typeof value === "boolean" ||
    isSafeRangeNumber(value) ||
    Array.isArray(value)
  );
}

/** Whether the shallowly decoded `value` is `{}`. An undefined property counts as absent. */
export function isEmptyObject(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const keys = Object.keys(value);
  consumeBudget(keys.length);
  return keys.every((key) => value[key] === undefined);
}

/** Whether `value` is a string that can be compared with unnormalized input by `===`. */
export function isNormalizationUniqueString(value: unknown): value is string {
  return typeof value === "string" && isNormalizationUnique(value);
}

/**
 * The last validated key in each slot. Similar objects repeat their keys, and `===` is much faster than the NFC check.
 */
const validatedKeys: string[] = [];

export function isCanonicalKey(key: string, slot: number): boolean {
  if (validatedKeys[slot & 63] === key) return true;
  if (!isProvablyNormalized(key)) return false;
  if (key.length < 100) validatedKeys[slot & 63] = key;
  return true;
}

const MAX_SCANNED_KEY_COUNT = 16;
const scanState = { suspendedCallCount: 0 };

/**
 * Returns a bit mask of the given keys for which `hasKey` holds. For one key, it is three times as fast as `hasKey` on
 * a small object, whose keys V8 caches. Enumerating a larger object suspends scanning in proportion to its size, so the
 * amortized cost is constant.
 */
export function scanForKeys(record: object, first: string, second = first, third = first, fourth = first): number {
  if (scanState.suspendedCallCount > 0) return findKeysWithoutScan(record, first, second, third, fourth);
  let keyMask = 0;
  let keyCount = 0;
  for (const key in record) {
    keyCount++;
    if (!Object.prototype.hasOwnProperty.call(record, key)) continue;
    keyMask |= key === first ? 1 : key === second ? 2 : key === third ? 4 : key === fourth ? 8 : 0;
  }
  if (keyCount > MAX_SCANNED_KEY_COUNT) scanState.suspendedCallCount = keyCount * 16;
  return keyMask;
}

function findKeysWithoutScan(record: object, ...keys: string[]): number {
  scanState.suspendedCallCount--;
  let keyMask = 0;
  for (let index = 0; index < keys.length; index++)
    if ((index === 0 || keys[index] !== keys[0]) && hasKey(record, keys[index])) keyMask |= 1 << index;
  return keyMask;
}

/** The own element at `index`, or undefined. */
export function getElement<T>(items: readonly T[], index: number): T | undefined {
  return Object.hasOwn(items, index) ? items[index] : undefined;
}

/** Whether a hole below `length` may read a polluted prototype. Testing a few indexes costs less than enumerating it. */
function mayInheritElement(length: number): boolean {
  if (length > 4) return isPrototypePolluted();
  while (length-- > 0) if (length in Array.prototype) return true;
  return false;
}

export function isCanonicalArray(value: unknown): value is unknown[] {
  if (!Array.isArray(value) || value.constructor !== Array || mayInheritElement(value.length)) return false;
  consumeBudget(value.length);
  return true;
}

export function isNormalizedStringArray(value: unknown): boolean {
  if (!isCanonicalArray(value)) return false;
  for (let index = 0; index < value.length; index++) if (!isNormalizedString(value[index])) return false;
  return true;
}

export function isSafeRangeNumberArray(value: unknown): boolean {
  if (!isCanonicalArray(value)) return false;
  for (let index = 0; index < value.length; index++) if (!isSafeRangeNumber(value[index])) return false;
  return true;
}

const MAX_GUARD_DEPTH = 16;

function isCanonicalContainer(value: object, depth: number): boolean {
  if (depth >= MAX_GUARD_DEPTH || depth >= evaluationState.limits.dataDepth) return false;
  if (isCanonicalArray(value)) {
    for (let index = 0; index < value.length; index++) if (!isCanonicalInput(value[index], depth + 1)) return false;
    return true;
  }
  return isCanonicalRecord(value, depth, false);
}

/** With `requiresStrings`, each property must be a normalized string, not merely canonical. */
function isCanonicalRecord(value: unknown, depth: number, requiresStrings: boolean): boolean {
  if (value?.constructor !== Object) return false;
  let count = 0;
  for (const key in value) {
    if (!Object.prototype.hasOwnProperty.call(value, key)) continue;
    if (!isCanonicalKey(key, depth * 16 + count++)) return false;
    const child = (value as Fields)[key];
    if (!(requiresStrings ? isNormalizedString(child) : isCanonicalInput(child, depth + 1))) return false;
  }
  consumeBudget(count);
  return true;
}

export function isNormalizedStringMap(value: unknown): boolean {
  return evaluationState.limits.dataDepth > 0 && isCanonicalRecord(value, 0, true);
}

export function isCanonicalInput(value: unknown, depth = 0): boolean {
  if (typeof value === "string") return isProvablyNormalized(value);
  if (typeof value !== "object") return typeof value === "boolean" || isSafeRangeNumber(value);
  return value === null || isCanonicalContainer(value, depth);
}

/** Fuses `flatten` with the guard of its argument. Returns undefined unless every leaf is canonical. */
export function tryFlattenInput(value: unknown, leaves: unknown[] = [], depth = 0): unknown[] | undefined {
  if (!Array.isArray(value) || depth > MAX_GUARD_DEPTH || (depth === 0 && isPrototypePolluted())) return undefined;
  consumeBudget(value.length);
  for (let index = 0; index < value.length; index++) {
    const item = value[index];
    if (isNormalizedString(item)) leaves.push(item);
    else if (Array.isArray(item)) {
      if (!tryFlattenInput(item, leaves, depth + 1)) return undefined;
    } else if (isCanonicalInput(item, depth + 1)) leaves.push(item);
    else return undefined;
  }
  return leaves;
}
