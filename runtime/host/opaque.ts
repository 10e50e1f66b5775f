// The host representations of unknown and sensitive values. A registered symbol identifies them, so that every copy of
// the runtime recognizes them.

export const getOpaqueKind = (value: unknown): unknown =>
  (value as Record<symbol, unknown> | null)?.[Symbol.for("hcl2js")];

/** A value that is known only after apply. */
export interface UnknownValue {
  readonly [Symbol.toStringTag]: "UnknownValue";
}

/** Wraps a value to omit it from printing and serialization. */
export interface SensitiveValue<T = unknown> {
  readonly [Symbol.toStringTag]: "SensitiveValue";
  reveal(): T;
}

/** Returns the object that all copies of the runtime in this realm share under `name`, creating it on first use. */
function getShared<T>(name: string, create: () => T): T {
  return ((globalThis as Record<symbol, unknown>)[Symbol.for(`hcl2js.${name}`)] ??= create()) as T;
}

function createPrototype(name: string, placeholder: string): object {
  const getPlaceholder = (): string => placeholder;
  return Object.freeze({
    [Symbol.for("hcl2js")]: name,
    [Symbol.toStringTag]: name,
    [Symbol.for("nodejs.util.inspect.custom")]: getPlaceholder,
    toString: getPlaceholder,
    toJSON: getPlaceholder,
    // Shadows the inherited `constructor`, which would make `isRecord` accept the value.
    constructor: undefined,
  });
}

/** Returns a string that two results share if and only if they are deeply equal, in any order of keys. */
function serializeCanonically(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null || isUnknown(value)) return `${value}`;
  if (Array.isArray(value)) return `[${value.map(serializeCanonically)}]`;
  return `{${Object.entries(value).map(serializeCanonically).sort()}}`;
}

/**
 * Assertion libraries compare enumerable properties and print them in diffs, so each wrapper has one: `equalityId`,
 * a serial number per distinct value. Unlike a digest, it cannot be computed from a guess. It is assigned on first
 * read, and its table entry is deleted after the last wrapper that read it is collected.
 */
function createSensitiveFactory(): (value: unknown) => object {
  const prototype = createPrototype("SensitiveValue", "(sensitive value)");
  const entries = new Map<string, WeakRef<{ id: number }>>();
  const retainedEntries = new WeakMap<object, object>();
  const registry = new FinalizationRegistry((key: string) => entries.get(key)?.deref() ?? entries.delete(key));
  let lastId = 0;
  function getEqualityId(this: SensitiveValue): number {
    const key = serializeCanonically(this.reveal());
    let entry = entries.get(key)?.deref();
    if (!entry) {
      entries.set(key, new WeakRef((entry = { id: ++lastId })));
      registry.register(entry, key);
    }
    retainedEntries.set(this, entry);
    return entry.id;
  }
  const equalityId = { __proto__: null, get: getEqualityId, enumerable: true };
  return (value) =>
    Object.freeze(
      Object.create(prototype, { equalityId, reveal: { __proto__: null, value: () => value } as PropertyDescriptor }),
    );
}

/** Without an enumerable property, an expected unknown value would match any object in a partial comparison. */
const buildUnknownValue = (): object =>
  Object.freeze(
    Object.assign(Object.create(createPrototype("UnknownValue", "(known after apply)")), { equalityId: 0 }),
  );

let sharedUnknownValue: object | undefined;
let sensitiveFactory: ((value: unknown) => object) | undefined;

export function createUnknownValue(): UnknownValue {
  return (sharedUnknownValue ??= getShared("unknown", buildUnknownValue)) as UnknownValue;
}

export function createSensitiveValue<T>(value: T): SensitiveValue<T> {
  return (sensitiveFactory ??= getShared("sensitive", createSensitiveFactory))(value) as SensitiveValue<T>;
}

export function isUnknown(value: unknown): value is UnknownValue {
  return getOpaqueKind(value) === "UnknownValue";
}

export function isSensitive<T>(value: SensitiveValue<T> | T): value is SensitiveValue<T>;
export function isSensitive(value: unknown): value is SensitiveValue;
export function isSensitive(value: unknown): boolean {
  return getOpaqueKind(value) === "SensitiveValue";
}
