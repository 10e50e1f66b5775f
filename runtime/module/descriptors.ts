// The part of a provider schema that evaluation needs. Generated code holds these descriptors as literals.
import { mapRecord } from "../support/records.js";
import type { ObjectType, Type } from "../values/model.js";
import { anyType, hasAny } from "../values/types.js";

/** Describes a resource, a nested block, or the objects of an attribute. */
export interface BlockDescriptor {
  readonly fields: Readonly<Record<string, FieldDescriptor>>;
  /** Set if the schema is certainly of the user's provider version. Otherwise a name that it lacks may exist. */
  readonly isExact?: boolean;
}

/** Describes an attribute or a nested block type. It has either `type`, or `block` and `nesting`. */
export interface FieldDescriptor {
  readonly type?: Type;
  readonly block?: BlockDescriptor;
  readonly nesting?: "single" | "list" | "set" | "map";
  /** Set if the configuration writes the field as blocks, which evaluate to a tuple whatever their nesting. */
  readonly isBlock?: boolean;
  /**
   * The value if the field is unset and has no `default`: unknown until apply, a default that Terraform would know
   * but the schema does not state, or an empty collection. If absent, the value is null.
   */
  readonly unset?: "computed" | "undetermined" | "empty";
  readonly default?: string | number | boolean;
  readonly isSensitive?: boolean;
  readonly isWriteOnly?: boolean;
  /** The constraints, which only an exact descriptor has. */
  readonly isRequired?: boolean;
  readonly minItems?: number;
  readonly maxItems?: number;
}

const objectTypes = /* @__PURE__ */ new WeakMap<BlockDescriptor, ObjectType>();
const fieldTypes = /* @__PURE__ */ new WeakMap<FieldDescriptor, Type>();

export function getObjectType(block: BlockDescriptor): ObjectType {
  return objectTypes.getOrInsertComputed(block, () => ({
    kind: "object",
    attributes: mapRecord(block.fields, getFieldType),
    isOpen: !block.isExact,
  }));
}

export function getFieldType(field: FieldDescriptor): Type {
  return (
    field.type ??
    fieldTypes.getOrInsertComputed(field, ({ block, nesting }) => {
      const element = getObjectType(block!);
      // Objects with dynamically typed attributes may differ in type, so they form a tuple or an object.
      return nesting === "single" ? element : hasAny(element) ? anyType : { kind: nesting!, element };
    })
  );
}
