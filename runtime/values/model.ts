// The representation of types and values, which are mutually recursive: an object constraint holds default values.
import type { HclNumber } from "../numbers/hcl-number.js";
import { withArticle } from "../support/message-format.js";

export interface PrimitiveType {
  readonly kind: "string" | "number" | "bool";
}

/**
 * In a constraint, any type. As the type of a value, that of an untyped null or of an unknown value of unknown type.
 */
export interface AnyType {
  readonly kind: "any";
  /** Set if Terraform would take the type from a provider schema. Unification then assumes that it is compatible. */
  readonly schema?: "attribute" | "block";
}

export interface CollectionType {
  readonly kind: "list" | "set" | "map";
  readonly element: Type;
}

export interface TupleType {
  readonly kind: "tuple";
  readonly elements: readonly Type[];
}

export interface ObjectType {
  readonly kind: "object";
  readonly attributes: Readonly<Record<string, Type>>;
  /** Only in constraints. A default is a function, so that no two results share it. */
  readonly optional?: Readonly<Record<string, (() => Value) | null>>;
  /** Set if a value may have further attributes: the type is from a schema of what may be another provider version. */
  readonly isOpen?: boolean;
}

export type Type = PrimitiveType | AnyType | CollectionType | TupleType | ObjectType;

/** Formats `type` for an error message: "list of string". */
export function describeType(type: Type): string {
  if ("element" in type) return `${type.kind} of ${describeType(type.element)}`;
  return type.kind === "any" ? "dynamic" : type.kind;
}

/**
 * An immutable value whose type can be derived from its representation. An array is a tuple, a plain object is an
 * object and `null` is untyped, so untyped input needs no conversion.
 */
export type Value =
  null | string | boolean | HclNumber | Value[] | { [name: string]: Value } | BoxedValue | Unknown | Marked;

/**
 * A value whose type is tracked separately: a list is an array, a map is a plain object and a typed null is `null`. A
 * child of type `any` is a `Value`. `box` and `unbox` convert between the two representations.
 */
export type UnboxedValue = Value;

/** A list, set, map or typed null. A set's elements are distinct and in order. */
export class BoxedValue {
  constructor(
    readonly type: Type,
    readonly contents: UnboxedValue[] | Record<string, UnboxedValue> | null,
  ) {}

  get noun(): string {
    return this.contents === null ? "null" : withArticle(describeType(this.type));
  }
}

/** Constraints on the value that an unknown value can become. */
export interface Refinement {
  readonly notNull?: boolean;
  /** A known prefix of a string. */
  readonly prefix?: string;
  /** Inclusive bounds of a collection's length. */
  readonly minLength?: number;
  readonly maxLength?: number;
  /** Inclusive bounds of a number. */
  readonly lowerBound?: HclNumber;
  readonly upperBound?: HclNumber;
  /** The attributes that the configuration sets on a resource or nested block. All others are unknown. */
  readonly configuredAttributes?: Readonly<Record<string, Value>>;
  /** Called when an unconfigured attribute is read, so that an error can name the attribute to supply. */
  readonly onUnknownRead?: (attribute?: string) => void;
  /** For an attribute that a provider computes: called when it is read, for the same purpose. */
  readonly onRead?: () => void;
  /** Set if Terraform would know this value, or all attributes: for a data source read during planning, or an existing resource. */
  readonly isRead?: boolean;
  /** Set for an unset attribute that is its provider's default or, far more often, the zero value of its type. */
  readonly isUnset?: boolean;
}

export class Unknown {
  constructor(
    readonly type: Type,
    readonly refinement: Refinement = {},
  ) {}

  get noun(): string {
    return withArticle(describeType(this.type));
  }
}

/** A value with a bit set of marks. `value` is always boxed, and is never another `Marked`. */
export class Marked {
  constructor(
    readonly value: Value,
    readonly marks: number,
  ) {}

  get noun(): string {
    return "a sensitive value";
  }
}
