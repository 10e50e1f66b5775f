// Type unification and convertibility, compatible with cty's `convert` package.
import { consumeBudget } from "../support/budget.js";
import { getOwnProperty, mapRecord } from "../support/records.js";
import type { CollectionType, ObjectType, TupleType, Type } from "./model.js";
import {
  anyType,
  convertsToPrimitive,
  getNestedTypes,
  isPrimitiveType,
  isSameType,
  listOf,
  mapOf,
  objectOf,
  tupleOf,
} from "./types.js";

/**
 * Returns the element type for converting a tuple or object with `childTypes` to a collection of `expected`, if any.
 */
export function resolveElementType(
  childTypes: readonly Type[],
  expected: Type,
  kind: CollectionType["kind"],
): Type | undefined {
  if (expected.kind !== "any" || expected.schema || childTypes.length === 0) return expected;
  const unified = unifyTypes(childTypes);
  const isUnresolved =
    unified?.kind === "any" && !unified.schema && childTypes.some((childType) => childType.kind !== "any");
  return isUnresolved && kind !== "map" ? undefined : unified;
}

/** Whether some value of type `from` converts to `to`. */
export function isConvertible(from: Type, to: Type): boolean {
  if (from === to || to.kind === "any" || from.kind === "any") return true;
  if (isPrimitiveType(to)) return convertsToPrimitive(from, to);
  if (to.kind === "tuple") {
    if (from.kind !== "tuple" || from.elements.length !== to.elements.length) return false;
    return from.elements.every((element, index) => isConvertible(element, to.elements[index]));
  }
  if (to.kind === "object") {
    if (from.kind !== "object" && from.kind !== "map") return false;
    return Object.keys(to.attributes).every((name) => {
      const isOptional = to.optional !== undefined && Object.hasOwn(to.optional, name);
      if (from.kind !== "object") return isOptional || isConvertible(from.element, to.attributes[name]);
      const actual = getOwnProperty(from.attributes, name);
      return actual ? isConvertible(actual, to.attributes[name]) : isOptional;
    });
  }
  if ("element" in from)
    return (from.kind === "map") === (to.kind === "map") && isConvertible(from.element, to.element);
  if (from.kind !== (to.kind === "map" ? "object" : "tuple")) return false;
  const childTypes = getNestedTypes(from);
  const element = resolveElementType(childTypes, to.element, to.kind);
  return element !== undefined && childTypes.every((childType) => isConvertible(childType, element));
}

const KIND_RANKS: Partial<Record<Type["kind"], number>> = { list: 0, tuple: 1, set: 2, map: 10, object: 11 };

/** Negative if unification prefers `a`, positive if it prefers `b`, and zero if they are unordered. */
function comparePreference(a: Type, b: Type): number {
  if (a.kind === "any" || b.kind === "any") return Number(a.kind === "any") - Number(b.kind === "any");
  if (isPrimitiveType(a) || isPrimitiveType(b)) {
    return isPrimitiveType(a) && isPrimitiveType(b) ? Number(b.kind === "string") - Number(a.kind === "string") : 0;
  }
  if (a.kind !== b.kind) {
    const difference = KIND_RANKS[a.kind]! - KIND_RANKS[b.kind]!;
    return Math.abs(difference) > 2 ? 0 : difference;
  }
  if ("element" in a) return comparePreference(a.element, (b as CollectionType).element);
  if (!haveSameKeys([a, b])) return 0;
  const others =
    a.kind === "tuple"
      ? getNestedTypes(b)
      : Object.keys(a.attributes).map((name) => (b as ObjectType).attributes[name]);
  const orders = getNestedTypes(a).map((childType, index) => comparePreference(childType, others[index]));
  return Number(orders.some((order) => order > 0)) - Number(orders.some((order) => order < 0));
}

/** Whether tuple types are of one length, or object types have the same attributes. */
function haveSameKeys([first, ...rest]: readonly Type[]): boolean {
  if (first.kind === "tuple")
    return rest.every((type) => (type as TupleType).elements.length === first.elements.length);
  const names = Object.keys((first as ObjectType).attributes);
  return (rest as ObjectType[]).every(
    ({ attributes }) =>
      Object.keys(attributes).length === names.length && names.every((name) => Object.hasOwn(attributes, name)),
  );
}

function acceptIfConvertible(types: readonly Type[], candidate: Type | undefined): Type | undefined {
  return candidate && types.every((type) => isConvertible(type, candidate)) ? candidate : undefined;
}

/** Unifies tuple types to a list type, or object types to a map type. */
function unifyAsCollection(types: readonly Type[]): Type | undefined {
  const element = unifyTypes(types.flatMap(getNestedTypes));
  return acceptIfConvertible(types, element && (types[0].kind === "tuple" ? listOf(element) : mapOf(element)));
}

function unifySameKind(types: readonly Type[]): Type | undefined {
  const [first] = types;
  if ("element" in first) {
    const element = unifyTypes(types.flatMap(getNestedTypes));
    return acceptIfConvertible(types, element && { kind: first.kind, element });
  }
  if (!haveSameKeys(types)) return unifyAsCollection(types);
  let isPossible = true;
  const unifyChildren = (getChild: (type: Type) => Type): Type =>
    (isPossible && unifyTypes(types.map(getChild))) || ((isPossible = false), anyType);
  const unified =
    first.kind === "tuple"
      ? tupleOf(first.elements.map((_, index) => unifyChildren((type) => (type as TupleType).elements[index])))
      : objectOf(
          mapRecord((first as ObjectType).attributes, (_, name) =>
            unifyChildren((type) => (type as ObjectType).attributes[name]),
          ),
        );
  return isPossible ? (acceptIfConvertible(types, unified) ?? unifyAsCollection(types)) : undefined;
}

/** The first type, in order of preference, that all the others convert to. */
function findPreferredType(types: readonly Type[]): Type | undefined {
  consumeBudget(types.length ** 2);
  const betterCounts = types.map((type) => types.filter((other) => comparePreference(other, type) < 0).length);
  const queue = types.filter((_, index) => betterCounts[index] === 0);
  for (const candidate of queue) {
    if (acceptIfConvertible(types, candidate)) return candidate;
    types.forEach((type, index) => {
      if (comparePreference(candidate, type) < 0 && --betterCounts[index] === 0) queue.push(type);
    });
  }
  return undefined;
}

const MAX_COMPARED_TYPE_COUNT = 16;

/** Removes duplicates of the first `MAX_COMPARED_TYPE_COUNT` distinct types, which takes linear time. */
function deduplicateTypes(types: readonly Type[]): Type[] {
  consumeBudget(types.length);
  const distinct: Type[] = [];
  next: for (const type of types) {
    for (let index = 0; index < distinct.length && index < MAX_COMPARED_TYPE_COUNT; index++) {
      const other = distinct[index];
      if (type.kind === "any" ? type === other : isSameType(type, other)) continue next;
    }
    distinct.push(type);
  }
  return distinct;
}

/** Returns the type to which Terraform converts all of `allTypes`, as for the results of a conditional, if any. */
export function unifyTypes(allTypes: readonly Type[]): Type | undefined {
  let types = deduplicateTypes(allTypes);
  if (types.length <= 1) return types[0];

  // A type that a provider schema determines is assumed compatible, so a missing schema never causes an error.
  const block = types.find((type) => type.kind === "any" && type.schema === "block");
  if (block) return block;
  types = types.filter((type) => type.kind !== "any" || !type.schema);
  if (types.length === 1) return types[0];

  const kinds = new Set(types.map((type) => type.kind));
  const hasUntyped = kinds.delete("any");
  if (kinds.size === 1 && !types.some(isPrimitiveType)) return hasUntyped ? anyType : unifySameKind(types);
  for (const [structure, collection] of [
    ["object", "map"],
    ["tuple", "list"],
  ] as const) {
    if (kinds.size !== 2 || !kinds.has(structure) || !kinds.has(collection)) continue;
    const joined = unifyAsCollection(types.filter((type) => type.kind === structure));
    const unified = joined && unifyTypes(types.map((type) => (type.kind === structure ? joined : type)));
    if (unified?.kind === collection) return unified;
  }
  return kinds.has("object") && kinds.has("tuple") ? undefined : findPreferredType(types);
}
