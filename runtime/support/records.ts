// Operations on plain objects that are used as maps, safe against `__proto__` keys and polluted prototypes.
import { checkKey } from "./long-keys.js";

/** Whether `value` is a plain object from any realm, or has a null prototype. */
export function isRecord<T = unknown>(value: unknown): value is Record<string, T> {
  if (typeof value !== "object" || value === null) return false;
  // Reading `constructor` costs half as much as `getPrototypeOf`, but an own key of that name can shadow it.
  if (value.constructor === Object) return true;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Whether `key` is an own enumerable property. Other properties of a host object are not data. */
export function hasKey(record: object, key: string): boolean {
  return Object.prototype.propertyIsEnumerable.call(record, key);
}

export function getOwnProperty<T>(record: Readonly<Record<string, T>>, key: string): T | undefined {
  const value = record[checkKey(key)];
  return value !== undefined && hasKey(record, key) ? value : undefined;
}

/** Whether `for...in` finds a property on `Array.prototype` or `Object.prototype`, through which a hole could be read. */
export function isPrototypePolluted(): boolean {
  for (const _ in Array.prototype as object) return true;
  return false;
}

/** Sets an own property, even if `key` is `__proto__`, where assignment would set the prototype. */
export function setOwnProperty<T>(record: Record<string, T>, key: string, value: T): void {
  if (checkKey(key) !== "__proto__") record[key] = value;
  else {
    // An inherited `get` or `set` would make the descriptor invalid.
    const descriptor = { __proto__: null, value, enumerable: true, writable: true, configurable: true };
    Object.defineProperty(record, key, descriptor);
  }
}

export function mapRecord<T, U>(
  record: Readonly<Record<string, T>>,
  transform: (value: T, key: string) => U,
): Record<string, U> {
  const result: Record<string, U> = {};
  for (const key of Object.keys(record)) setOwnProperty(result, key, transform(record[key], key));
  return result;
}

/** Like `map`, but returns `items` itself if no element changes. */
export function updateArray<T>(items: T[], transform: (item: T, index: number) => T): T[] {
  let result = items;
  for (let index = 0; index < items.length; index++) {
    const item = transform(items[index], index);
    if (item === items[index]) continue;
    if (result === items) result = items.slice();
    result[index] = item;
  }
  return result;
}

/** Like `mapRecord`, but returns `record` itself if no value changes. */
export function updateRecord<T>(record: Record<string, T>, transform: (value: T, key: string) => T): Record<string, T> {
  let result = record;
  for (const key of Object.keys(record)) {
    const before = record[key];
    const after = transform(before, key);
    if (after === before) continue;
    if (result === record) result = { ...record };
    setOwnProperty(result, key, after);
  }
  return result;
}
