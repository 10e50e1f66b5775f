// The static types of the arguments and attributes of a resource that has a schema. All describe boxed values.
import type { BlockDescriptor, FieldDescriptor } from "../../runtime/module/descriptors.js";
import { getOwnProperty, mapRecord } from "../../runtime/support/records.js";
import type { Type } from "../../runtime/values/model.js";
import { isPrimitiveType } from "../../runtime/values/types.js";
import {
  createAnyType,
  createCollectionType,
  createObjectType,
  getOwnFlags,
  mapChildTypes,
  MARKED,
  NEEDS_HOST_CONVERSION,
  toStaticType,
  UNKNOWN,
  UNKNOWN_OR_MARKED,
  type Nullability,
  type StaticType,
} from "./static-type.js";
import { getChildType, getUnionMembers, withDefiniteMark } from "./unions.js";

/** `flags` apply at any depth, and `ownFlags` to the value itself. */
function createBoxedType(
  member: StaticType | undefined,
  flags: number,
  ownFlags: number,
  nullable: Nullability,
): StaticType {
  const valueFlags = flags | ownFlags | (member?.valueFlags ?? 0) | NEEDS_HOST_CONVERSION;
  return createAnyType(valueFlags, member && [member], nullable, UNKNOWN_OR_MARKED & ~ownFlags);
}

/** Returns the non-null type of `type`, in which each child may have `flags`. Undefined if `type` is dynamic. */
function inferMemberType(type: Type, flags: number): StaticType | undefined {
  const addFlags = (child: StaticType): StaticType =>
    createBoxedType(
      child.kind === "any" ? undefined : { ...mapChildTypes(child, addFlags), nullable: false },
      flags,
      flags & UNKNOWN_OR_MARKED,
      "undeclared",
    );
  return type.kind === "any" ? undefined : { ...mapChildTypes(toStaticType(type), addFlags), nullable: false };
}

function applyNesting(nesting: FieldDescriptor["nesting"], element: StaticType): StaticType {
  return nesting === "single" ? element : createCollectionType(nesting === "map" ? "record" : "array", element);
}

const applySensitivity = ({ isSensitive }: FieldDescriptor, staticType: StaticType): StaticType =>
  isSensitive
    ? withDefiniteMark({ ...staticType, valueFlags: staticType.valueFlags | MARKED | NEEDS_HOST_CONVERSION })
    : staticType;

const hasSensitiveField = ({ fields }: BlockDescriptor, visited = new Set<BlockDescriptor>()): boolean =>
  Object.values(fields).some(
    ({ isSensitive, block }) =>
      isSensitive || (block && !visited.has(block) && hasSensitiveField(block, visited.add(block))),
  );

/** Returns the type of the arguments after conversion, given `written`, their object type before it. */
export function inferArgumentsType({ fields }: BlockDescriptor, written: StaticType): StaticType {
  function inferFieldType(field: FieldDescriptor, argument: StaticType): StaticType {
    const { type, block, isBlock } = field;
    if (type && (type.kind === "any" || (isPrimitiveType(type) && type.kind === argument.kind && !field.isSensitive)))
      return field.isSensitive ? createBoxedType(undefined, argument.valueFlags, MARKED, argument.nullable) : argument;
    const flags = argument.valueFlags | (block && hasSensitiveField(block) ? MARKED : 0);
    const [body, ...otherBodies] = (isBlock && getUnionMembers(getChildType(argument))) || [];
    const member = type
      ? inferMemberType(type, flags)
      : isBlock && body?.kind === "object"
        ? createCollectionType(
            "array",
            createAnyType(
              flags | NEEDS_HOST_CONVERSION,
              [body, ...otherBodies].map((each) => inferArgumentsType(block!, each)),
              false,
              UNKNOWN_OR_MARKED,
            ),
          )
        : undefined;
    // A set takes the marks of its elements.
    const ownFlags = getOwnFlags(argument) | (type?.kind === "set" ? flags & MARKED : 0);
    return applySensitivity(field, createBoxedType(member, flags, ownFlags, argument.nullable));
  }
  if (written.kind !== "object") return written;
  return createObjectType(
    mapRecord(written.attributes, (argument, name) => {
      const field = getOwnProperty(fields, name);
      return field ? inferFieldType(field, argument) : argument;
    }),
  );
}

/**
 * Returns the type of an instance. `flags` are those of its arguments and overrides. `readNames` that the schema lacks
 * are unconstrained.
 */
export function inferInstanceType(descriptor: BlockDescriptor, flags: number, readNames: Iterable<string>): StaticType {
  const fieldFlags = flags | UNKNOWN;
  const objectTypes = new Map<BlockDescriptor, StaticType>();
  function inferFieldType(field: FieldDescriptor): StaticType {
    const { type, block, nesting } = field;
    const member = type
      ? inferMemberType(type, fieldFlags)
      : applyNesting(
          nesting,
          objectTypes.getOrInsertComputed(block!, () => createObjectType(mapRecord(block!.fields, inferFieldType))),
        );
    const ownFlags = (fieldFlags & UNKNOWN_OR_MARKED) | (nesting === "set" ? member!.valueFlags & MARKED : 0);
    return applySensitivity(field, createBoxedType(member, fieldFlags, ownFlags, true));
  }
  const unlisted = Array.from(readNames, (name) => [name, createAnyType(fieldFlags)]);
  const instance = createObjectType({
    ...Object.fromEntries(unlisted),
    ...mapRecord(descriptor.fields, inferFieldType),
  });
  return createBoxedType(instance, fieldFlags, descriptor.isExact ? 0 : UNKNOWN, false);
}
