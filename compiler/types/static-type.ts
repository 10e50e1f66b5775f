import { toHostValue } from "../../runtime/host/output.js";
import { BigFloat } from "../../runtime/numbers/big-float.js";
import { compareNumbers } from "../../runtime/numbers/compare.js";
import {
  MAX_EXACT_INTEGER,
  PRECISION,
  type ArbitraryPrecisionNumber,
  type HclNumber,
} from "../../runtime/numbers/hcl-number.js";
import { LowPrecisionNumber } from "../../runtime/numbers/lazy.js";
import { getOwnProperty, isRecord, mapRecord, setOwnProperty } from "../../runtime/support/records.js";
import type { BoxingDescriptor } from "../../runtime/values/boxing-descriptor.js";
import { BoxedValue, Marked, Unknown, type Type, type UnboxedValue, type Value } from "../../runtime/values/model.js";
import { boolType, hasAny, isSameType, numberType, objectOf, stringType, tupleOf } from "../../runtime/values/types.js";
import { getContents } from "../../runtime/values/values.js";
import { getContentFlags } from "../../runtime/values/walk.js";
import { MAX_STATIC_TYPE_SIZE } from "../syntax/large-literal.js";

// Value flags: what a value may contain, at any depth.
/** A runtime wrapper, which the host must not receive: a boxed, arbitrary-precision, unknown or marked value. */
export const NEEDS_HOST_CONVERSION = 1;
export const UNKNOWN = 2;
export const MARKED = 4;
/** A number with fewer than 512 bits of precision. */
export const LOW_PRECISION = 8;
/** A low-precision number that may not be an integer. */
export const LOW_PRECISION_FRACTION = 16;
/** The values that only the generic operations of the runtime handle. */
export const UNKNOWN_OR_MARKED = UNKNOWN | MARKED;

/** "undeclared" is a null that the declarations exclude, but that the host may pass and generated code must handle. */
export type Nullability = boolean | "undeclared";

interface StaticTypeBase {
  readonly valueFlags: number;
  readonly nullable: Nullability;
  /** For declarations: the unknown and mark flags that apply only to the children of an `any`, not to the value itself. */
  readonly nestedOnlyFlags?: number;
  /** The number of types in this one, itself included. `MAX_STATIC_TYPE_SIZE` bounds it. */
  readonly size: number;
}

/** The inferred type of a value, which also fixes its representation: unboxed, unless `kind` is "any". */
export type StaticType = StaticTypeBase &
  (
    | { readonly kind: "string" | "bool" }
    /** `isCount`: a non-negative integer held as a double. `isHuge`: a constant that the host receives as a bigint. */
    | {
        readonly kind: "number";
        readonly isCount?: boolean;
        readonly isHuge?: boolean;
        /** A bound on the magnitude. Present only for an integer held as a double, which includes every count. */
        readonly maxMagnitude?: number;
      }
    /** An "array" is a tuple of unknown length, and a "record" an object with unknown keys. A `for` yields these. */
    | { readonly kind: "list" | "set" | "map" | "array" | "record"; readonly element: StaticType }
    | { readonly kind: "tuple"; readonly elements: readonly StaticType[] }
    | { readonly kind: "object"; readonly attributes: Readonly<Record<string, StaticType>> }
    /** A boxed `Value`. Only this kind can itself be unknown or marked. `unionMembers` is used only for declarations. */
    | { readonly kind: "any"; readonly unionMembers?: readonly StaticType[]; readonly isDefinitelyMarked?: boolean }
    /** Unvalidated host input. `decodedType` is its type after validation. It is never a child of another type. */
    | { readonly kind: "input"; readonly type: Type; readonly decodedType: StaticType }
  );

export const STRING: StaticType = { kind: "string", valueFlags: 0, nullable: false, size: 1 };
export const BOOL: StaticType = { kind: "bool", valueFlags: 0, nullable: false, size: 1 };
export const NUMBER: StaticType = { kind: "number", valueFlags: NEEDS_HOST_CONVERSION, nullable: false, size: 1 };
export const COUNT: StaticType = {
  kind: "number",
  isCount: true,
  maxMagnitude: 2 ** 32,
  valueFlags: LOW_PRECISION,
  nullable: false,
  size: 1,
};
export const NULL: StaticType = { kind: "any", unionMembers: [], valueFlags: 0, nullable: true, size: 1 };

export function createAnyType(
  flags: number,
  members?: readonly StaticType[],
  nullable: Nullability = true,
  nestedOnlyFlags?: number,
): StaticType {
  let size = 1;
  for (const staticType of members ?? []) size += staticType.size;
  const valueFlags = flags & UNKNOWN_OR_MARKED ? flags | NEEDS_HOST_CONVERSION : flags;
  const isSmall = size <= MAX_STATIC_TYPE_SIZE;
  return {
    kind: "any",
    valueFlags,
    nullable,
    nestedOnlyFlags,
    unionMembers: isSmall ? members : undefined,
    size: isSmall ? size : 1,
  };
}

export function createInputType(type: Type, decodedType = inferDataType(type)): StaticType {
  return { kind: "input", type, decodedType, valueFlags: 0, nullable: true, size: 1 };
}

export const joinNullability = (staticTypes: readonly StaticType[]): Nullability =>
  staticTypes.some(({ nullable }) => nullable === true) ||
  (staticTypes.some(({ nullable }) => nullable) && "undeclared");

/** The unknown and mark flags that may apply to the value itself, as opposed to its children. */
export const getOwnFlags = (staticType: StaticType): number =>
  staticType.kind === "any" ? staticType.valueFlags & UNKNOWN_OR_MARKED & ~(staticType.nestedOnlyFlags ?? 0) : 0;

export function combineValueFlags(staticTypes: Iterable<StaticType>): number {
  let valueFlags = 0;
  for (const staticType of staticTypes) valueFlags |= staticType.valueFlags;
  return valueFlags;
}

const getContainerSize = (children: readonly StaticType[]): number =>
  children.reduce((sum, child) => sum + child.size, 1);

// These constructors are hot, so they avoid object spread.
export function createCollectionType(
  kind: "list" | "set" | "map" | "array" | "record",
  element: StaticType,
): StaticType {
  return { kind, element, valueFlags: element.valueFlags, nullable: false, size: 1 + element.size };
}

export function createTupleType(elements: readonly StaticType[]): StaticType {
  return {
    kind: "tuple",
    elements,
    valueFlags: combineValueFlags(elements),
    nullable: false,
    size: getContainerSize(elements),
  };
}

export function createObjectType(attributes: Readonly<Record<string, StaticType>>): StaticType {
  const children = Object.values(attributes);
  return {
    kind: "object",
    attributes,
    valueFlags: combineValueFlags(children),
    nullable: false,
    size: getContainerSize(children),
  };
}

export function getChildTypes(staticType: StaticType): readonly StaticType[] {
  if (staticType.kind === "tuple") return staticType.elements;
  return staticType.kind === "object"
    ? Object.values(staticType.attributes)
    : "element" in staticType
      ? [staticType.element]
      : [];
}

export function mapChildTypes(
  staticType: StaticType,
  transform: (child: StaticType, key?: string | number) => StaticType,
): StaticType {
  const { nullable } = staticType;
  if (staticType.kind === "tuple") return { ...createTupleType(staticType.elements.map(transform)), nullable };
  if (staticType.kind === "object")
    return { ...createObjectType(mapRecord(staticType.attributes, transform)), nullable };
  return "element" in staticType
    ? { ...createCollectionType(staticType.kind, transform(staticType.element)), nullable }
    : staticType;
}

export const withoutNull = (staticType: StaticType): StaticType =>
  staticType.nullable ? { ...staticType, nullable: false } : staticType;
export const withNull = (staticType: StaticType): StaticType =>
  staticType.nullable === true ? staticType : { ...staticType, nullable: true };
export const mayBeUnknownOrMarked = (staticType: StaticType): boolean =>
  staticType.kind === "any" && (staticType.valueFlags & UNKNOWN_OR_MARKED) !== 0;
export const isSequenceType = ({ kind }: StaticType): boolean => ["tuple", "list", "set", "array"].includes(kind);
export const isMappingType = ({ kind }: StaticType): boolean => ["object", "map", "record"].includes(kind);

/** Adds the precision flags in `valueFlags` to every number in `staticType`. */
export function withPrecisionFlags(staticType: StaticType, valueFlags: number): StaticType {
  const precision = valueFlags & (LOW_PRECISION | LOW_PRECISION_FRACTION);
  if (!precision) return staticType;
  if (staticType.kind === "number" || staticType.kind === "any")
    return { ...staticType, valueFlags: staticType.valueFlags | precision };
  return mapChildTypes(staticType, (child) => withPrecisionFlags(child, precision));
}

/** The static type of an unboxed value of `type`, nullable at every depth. */
export function toStaticType(type: Type): StaticType {
  switch (type.kind) {
    case "any":
      return createAnyType(NEEDS_HOST_CONVERSION);
    case "tuple":
      return withNull(createTupleType(type.elements.map(toStaticType)));
    case "object":
      return withNull(createObjectType(mapRecord(type.attributes, toStaticType)));
    case "list":
    case "set":
    case "map":
      return withNull(createCollectionType(type.kind, toStaticType(type.element)));
    default:
      return withNull({ string: STRING, number: NUMBER, bool: BOOL }[type.kind]);
  }
}

/** Like `toStaticType`, but a null is declared only where an optional attribute or one of `samples` has one. */
export function inferDataType(type: Type, samples: readonly UnboxedValue[] = []): StaticType {
  const contents = samples.map(getContents);
  const containers = contents.filter((container) => typeof container === "object" && container !== null) as Record<
    string,
    UnboxedValue
  >[];
  const getChildSamples = (key: string | number): UnboxedValue[] =>
    containers.map((container) => getOwnProperty(container, `${key}`)).filter((child) => child !== undefined);
  let staticType: StaticType;
  if (type.kind === "tuple")
    staticType = createTupleType(type.elements.map((child, index) => inferDataType(child, getChildSamples(index))));
  else if (type.kind === "object") {
    const attributes = mapRecord(type.attributes, (child, name) => {
      const createDefault = getOwnProperty(type.optional ?? {}, name);
      return inferDataType(
        child,
        createDefault === undefined ? getChildSamples(name) : [...getChildSamples(name), createDefault?.() ?? null],
      );
    });
    staticType = createObjectType(attributes);
  } else if ("element" in type)
    staticType = createCollectionType(type.kind, inferDataType(type.element, containers.flatMap(Object.values)));
  else staticType = toStaticType(type);
  return { ...staticType, nullable: contents.includes(null) || "undeclared" };
}

function inferNumberType(number: HclNumber, staticType: StaticType): StaticType {
  const isHuge =
    typeof number !== "number" &&
    (compareNumbers(number, MAX_EXACT_INTEGER) > 0 || compareNumbers(number, -MAX_EXACT_INTEGER) < 0);
  return isHuge ? ({ ...staticType, isHuge } as StaticType) : staticType;
}

function withDoubleNumbers(staticType: StaticType): StaticType {
  return staticType.kind === "number" ? { ...staticType, valueFlags: 0 } : mapChildTypes(staticType, withDoubleNumbers);
}

function inferContentsType(value: BoxedValue): StaticType {
  const staticType = inferDataType(value.type, [value]);
  return toHostValue(value) === value.contents ? withDoubleNumbers(staticType) : staticType;
}

/** Returns `LOW_PRECISION` if `value` contains such a number, with `LOW_PRECISION_FRACTION` if it may be fractional. */
function getPrecisionFlags(value: UnboxedValue): number {
  if (typeof value !== "object" || value === null) return 0;
  if (value instanceof LowPrecisionNumber)
    return Number.isInteger(value.value) && value.precision > 53
      ? LOW_PRECISION
      : LOW_PRECISION | LOW_PRECISION_FRACTION;
  if (value instanceof BigFloat) return value.precision < PRECISION ? LOW_PRECISION | LOW_PRECISION_FRACTION : 0;
  if (value instanceof BoxedValue) return getPrecisionFlags(value.contents);
  if (value instanceof Marked) return getPrecisionFlags(value.value);
  const children: UnboxedValue[] = Array.isArray(value)
    ? value
    : isRecord<UnboxedValue>(value)
      ? Object.values(value)
      : [];
  return children.reduce<number>((valueFlags, child) => valueFlags | getPrecisionFlags(child), 0);
}

/** The static type of the constant `value`. */
export function inferValueType(value: Value): StaticType {
  if (value === null) return NULL;
  if (typeof value === "string") return STRING;
  if (typeof value === "boolean") return BOOL;
  if (typeof value !== "object") return inferNumberType(value, { ...NUMBER, valueFlags: 0 });
  if (Array.isArray(value)) return createTupleType(value.map(inferValueType));
  if (isRecord<Value>(value)) return createObjectType(mapRecord(value, inferValueType));
  return withPrecisionFlags(inferWrapperType(value), getPrecisionFlags(value));
}

function inferWrapperType(value: Marked | Unknown | BoxedValue | ArbitraryPrecisionNumber): StaticType {
  if (value instanceof Marked) return createAnyType(UNKNOWN_OR_MARKED);
  if (value instanceof Unknown) {
    const members = value.type.kind === "any" ? undefined : [toStaticType(value.type)];
    return createAnyType(UNKNOWN, members, value.refinement.notNull ? "undeclared" : true);
  }
  if (!(value instanceof BoxedValue)) return inferNumberType(value, NUMBER);
  if (getContentFlags(value) !== 0) return createAnyType(UNKNOWN_OR_MARKED, undefined, false);
  return hasAny(value.type)
    ? createAnyType(NEEDS_HOST_CONVERSION)
    : { ...inferContentsType(value), nullable: value.contents === null };
}

/** The HCL type of every value of `staticType`, or undefined if they can differ. */
export function toRuntimeType(staticType: StaticType): Type | undefined {
  switch (staticType.kind) {
    case "string":
    case "number":
    case "bool":
      return { string: stringType, number: numberType, bool: boolType }[staticType.kind];
    case "input":
      return hasAny(staticType.type) ? undefined : staticType.type;
    case "list":
    case "set":
    case "map":
      return { kind: staticType.kind, element: toRuntimeType(staticType.element)! };
    case "tuple": {
      const elements = staticType.elements.map(toRuntimeType);
      return elements.includes(undefined) ? undefined : tupleOf(elements as Type[]);
    }
    case "object": {
      const attributes = mapRecord(staticType.attributes, toRuntimeType);
      return Object.values(attributes).includes(undefined) ? undefined : objectOf(attributes as Record<string, Type>);
    }
    default:
      return undefined;
  }
}

/** Describes how to box a value of `staticType`. Undefined if its unboxed form is already a valid `Value`. */
export function getBoxingDescriptor(staticType: StaticType): BoxingDescriptor | undefined {
  if (staticType.kind === "any") return undefined;
  if (staticType.kind === "array" || staticType.kind === "record") {
    const child = getBoxingDescriptor(staticType.element);
    return child && { kind: "elements", element: child };
  }
  const isStructure = staticType.kind === "tuple" || staticType.kind === "object";
  if (!isStructure) return staticType.nullable || "element" in staticType ? toRuntimeType(staticType) : undefined;
  const children: Record<string, BoxingDescriptor> = {};
  for (const [key, child] of Object.entries(
    staticType.kind === "tuple" ? staticType.elements : staticType.attributes,
  )) {
    const descriptor = getBoxingDescriptor(child);
    if (descriptor) setOwnProperty(children, key, descriptor);
  }
  const hasBoxedChildren = Object.keys(children).length > 0;
  return (
    (hasBoxedChildren || staticType.nullable ? toRuntimeType(staticType) : undefined) ??
    (hasBoxedChildren ? { kind: "fields", fields: children } : undefined)
  );
}

/** The static type of a value of `staticType` after boxing. */
export function toBoxedType(staticType: StaticType): StaticType {
  if (staticType.kind === "any") return staticType;
  const members = staticType.kind === "input" ? undefined : [staticType];
  return createAnyType(
    staticType.valueFlags | (getBoxingDescriptor(staticType) ? NEEDS_HOST_CONVERSION : 0),
    members,
    staticType.nullable,
    UNKNOWN_OR_MARKED,
  );
}

/** The static type of a boxed value that has one of `staticTypes`. */
export function createBoxedUnion(staticTypes: readonly StaticType[]): StaticType {
  const boxed = staticTypes.map(toBoxedType) as (StaticType & { kind: "any" })[];
  const members = boxed.every((staticType) => staticType.unionMembers)
    ? [...new Set(boxed.flatMap((staticType) => staticType.unionMembers!))]
    : undefined;
  const nestedOnlyFlags = boxed.reduce(
    (valueFlags, staticType) => valueFlags & ~getOwnFlags(staticType),
    UNKNOWN_OR_MARKED,
  );
  return { ...createAnyType(combineValueFlags(boxed), members, joinNullability(boxed)), nestedOnlyFlags };
}

/** The least common supertype of `a` and `b` that changes neither's representation, or undefined if there is none. */
export function joinTypes(a: StaticType, b: StaticType): StaticType | undefined {
  if (a === b) return a;
  const nullable = joinNullability([a, b]);
  if (a.kind === b.kind) {
    if (a.kind === "string" || a.kind === "bool") return { ...a, nullable };
    if (a.kind === "number" && b.kind === "number") {
      const valueFlags = a.valueFlags | b.valueFlags;
      const maxMagnitude =
        a.maxMagnitude === undefined || b.maxMagnitude === undefined
          ? undefined
          : Math.max(a.maxMagnitude, b.maxMagnitude);
      return {
        ...a,
        nullable,
        valueFlags,
        maxMagnitude,
        isCount: a.isCount && b.isCount,
        isHuge: a.isHuge || b.isHuge,
      };
    }
    const joined = a.kind === "any" ? undefined : joinChildTypes(a, b);
    // A collection's elements, and a structure that may be null, need their exact type to be boxed.
    const needsType = nullable || ["list", "set", "map"].includes(a.kind);
    const [typeA, typeB] =
      joined && needsType && a.kind !== "array" && a.kind !== "record" ? [toRuntimeType(a), toRuntimeType(b)] : [];
    const isExact = typeA && typeB && isSameType(typeA, typeB);
    if (joined && (isExact || !needsType || a.kind === "array" || a.kind === "record")) return { ...joined, nullable };
  }
  return getBoxingDescriptor(a) || getBoxingDescriptor(b) ? undefined : createBoxedUnion([a, b]);
}

function joinChildTypes(a: StaticType, b: StaticType): StaticType | undefined {
  const names = a.kind === "object" ? Object.keys(a.attributes) : undefined;
  const others =
    names && b.kind === "object"
      ? names.map((name) => (Object.hasOwn(b.attributes, name) ? b.attributes[name] : undefined))
      : getChildTypes(b);
  if (getChildTypes(a).length !== getChildTypes(b).length) return undefined;
  const joined = getChildTypes(a).map((child, index) => others[index] && joinTypes(child, others[index]));
  let nextIndex = 0;
  return joined.includes(undefined) ? undefined : mapChildTypes(a, () => joined[nextIndex++]!);
}

export function joinAllTypes(staticTypes: readonly StaticType[]): StaticType | undefined {
  return staticTypes
    .slice(1)
    .reduce<StaticType | undefined>(
      (joined, staticType) => joined && joinTypes(joined, staticType),
      staticTypes[0] ?? NULL,
    );
}
