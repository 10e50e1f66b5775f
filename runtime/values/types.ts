// Constructors and predicates for types.
import type { HclNumber } from "../numbers/hcl-number.js";
import { getOwnProperty } from "../support/records.js";
import type {
  AnyType,
  BoxedValue,
  CollectionType,
  ObjectType,
  PrimitiveType,
  TupleType,
  Type,
  Value,
} from "./model.js";

/** A phantom field: the TypeScript type with which a built-in function receives an argument of this HCL type. */
export interface HostTypeBrand<Received> {
  readonly receivedAs?: Received;
}

type CollectionBrand<Element, Unboxed> = HostTypeBrand<Element extends { kind: "any" } ? BoxedValue : Unboxed>;
type ElementOf<T> = (T extends HostTypeBrand<infer As> ? As : Value) | null;

export const stringType: PrimitiveType & HostTypeBrand<string> = { kind: "string" };
export const numberType: PrimitiveType & HostTypeBrand<HclNumber> = { kind: "number" };
export const boolType: PrimitiveType & HostTypeBrand<boolean> = { kind: "bool" };
export const anyType: AnyType & HostTypeBrand<Value> = { kind: "any", schema: undefined };
/** The type of a resource attribute that the configuration does not set. */
export const schemaAttributeType: AnyType = { kind: "any", schema: "attribute" };
/** The type of a resource or nested block. */
export const schemaBlockType: AnyType = { kind: "any", schema: "block" };

/* @__NO_SIDE_EFFECTS__ */
export function listOf<T extends Type>(element: T): CollectionType & CollectionBrand<T, ElementOf<T>[]> {
  return { kind: "list", element };
}

/* @__NO_SIDE_EFFECTS__ */
export function setOf<T extends Type>(element: T): CollectionType & CollectionBrand<T, ElementOf<T>[]> {
  return { kind: "set", element };
}

/* @__NO_SIDE_EFFECTS__ */
export function mapOf<T extends Type>(element: T): CollectionType & CollectionBrand<T, Record<string, ElementOf<T>>> {
  return { kind: "map", element };
}

export function tupleOf(elements: readonly Type[]): TupleType {
  return { kind: "tuple", elements };
}

export function objectOf(attributes: ObjectType["attributes"], optional?: ObjectType["optional"]): ObjectType {
  return optional ? { kind: "object", attributes, optional } : { kind: "object", attributes };
}

export function isPrimitiveType(type: { readonly kind: string }): type is PrimitiveType {
  return type.kind === "string" || type.kind === "number" || type.kind === "bool";
}

export function convertsToPrimitive(from: Type, to: PrimitiveType): boolean {
  if (from.kind === "any") return true;
  return isPrimitiveType(from) && (from.kind === to.kind || from.kind === "string" || to.kind === "string");
}

export function isSequenceKind(kind: Type["kind"]): boolean {
  return kind === "tuple" || kind === "list" || kind === "set";
}

export function isMappingKind(kind: Type["kind"]): boolean {
  return kind === "object" || kind === "map";
}

/** Returns the element or attribute types of `type`, without recursion. */
export function getNestedTypes(type: Type): readonly Type[] {
  if (type.kind === "tuple") return type.elements;
  if (type.kind === "object") return Object.values(type.attributes);
  return "element" in type ? [type.element] : [];
}

export function hasAny(type: Type): boolean {
  return type.kind === "any" || ("element" in type ? hasAny(type.element) : getNestedTypes(type).some(hasAny));
}

export function isSameType(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind) return false;
  if (a.kind === "tuple") {
    const { elements } = b as TupleType;
    return (
      a.elements.length === elements.length && a.elements.every((type, index) => isSameType(type, elements[index]))
    );
  }
  if (a.kind !== "object") return !("element" in a) || isSameType(a.element, (b as CollectionType).element);
  const { attributes } = b as ObjectType;
  const names = Object.keys(a.attributes);
  if (names.length !== Object.keys(attributes).length) return false;
  for (const name of names) {
    const other = getOwnProperty(attributes, name);
    if (!other || !isSameType(a.attributes[name], other)) return false;
  }
  return true;
}
