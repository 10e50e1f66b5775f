// Declaration types: union types that describe boxed values in `.d.ts` output. They never affect generated code.
import { getOwnProperty, mapRecord } from "../../runtime/support/records.js";
import {
  combineValueFlags,
  createAnyType,
  createCollectionType,
  createObjectType,
  createTupleType,
  getChildTypes,
  getOwnFlags,
  isMappingType,
  isSequenceType,
  joinNullability,
  mapChildTypes,
  MARKED,
  NUMBER,
  STRING,
  UNKNOWN,
  UNKNOWN_OR_MARKED,
  withoutNull,
  type StaticType,
} from "./static-type.js";

/** The type with no union members to declare. */
export const UNCONSTRAINED = createAnyType(0);

const getValidatedType = (staticType: StaticType): StaticType =>
  staticType.kind === "input" ? staticType.decodedType : staticType;

/** The possible types, none of them "any", of a known, unmarked, non-null value. Undefined if unconstrained. */
export function getUnionMembers(type: StaticType): readonly StaticType[] | undefined {
  const staticType = getValidatedType(type);
  return staticType.kind === "any" ? staticType.unionMembers : [staticType];
}

function collectUnionMembers(staticTypes: readonly StaticType[]): StaticType[] | undefined {
  const members = staticTypes.map(getUnionMembers);
  return members.includes(undefined) ? undefined : [...new Set((members as StaticType[][]).flat())];
}

function createBoxedChoice(staticTypes: readonly StaticType[], members: readonly StaticType[] | undefined): StaticType {
  const ownFlags = staticTypes.reduce((flags, staticType) => flags | getOwnFlags(staticType), 0);
  return {
    ...createAnyType(combineValueFlags(staticTypes), members, joinNullability(staticTypes.map(getValidatedType))),
    nestedOnlyFlags: UNKNOWN_OR_MARKED & ~ownFlags,
  };
}

/** The type of a value that has one of `staticTypes`, with no conversion. */
export function createUnionType(staticTypes: readonly StaticType[]): StaticType {
  return staticTypes.length === 1
    ? getValidatedType(staticTypes[0])
    : createBoxedChoice(staticTypes, collectUnionMembers(staticTypes));
}

function unifyCollections(members: readonly StaticType[], kind: "array" | "record"): StaticType[] {
  if (members.length < 2) return [...members];
  const [first] = members;
  const hasSameKeys = (other: StaticType): boolean =>
    other.kind === first.kind &&
    getChildTypes(other).length === getChildTypes(first).length &&
    (first.kind !== "object" || Object.keys(first.attributes).every((name) => getChildByKey(other, name)));
  const unifyChildren = (_: StaticType, key: string | number): StaticType =>
    createUnifiedType(members.map((staticType) => getChildByKey(staticType, key)!));
  if (first.kind === "tuple" && members.every(hasSameKeys)) return [createTupleType(first.elements.map(unifyChildren))];
  if (first.kind === "object" && members.every(hasSameKeys))
    return [createObjectType(mapRecord(first.attributes, unifyChildren))];
  return [createCollectionType(kind, createUnifiedType(members.flatMap(getChildTypes)))];
}

/** The type of a value of one of `staticTypes` after unification. A primitive converts only to another of them. */
export function createUnifiedType(staticTypes: readonly StaticType[]): StaticType {
  const members = collectUnionMembers(staticTypes);
  if (!members) return createBoxedChoice(staticTypes, undefined);
  const membersByHostType = new Map(
    members.map((staticType) => [
      staticType.kind === "number" && staticType.isHuge ? "huge" : staticType.kind,
      staticType,
    ]),
  );
  return createBoxedChoice(staticTypes, [
    ...[...membersByHostType.values()].filter(
      (staticType) => !isSequenceType(staticType) && !isMappingType(staticType),
    ),
    ...unifyCollections(members.filter(isSequenceType), "array"),
    ...unifyCollections(members.filter(isMappingType), "record"),
  ]);
}

function getChildByKey(staticType: StaticType, key: string | number): StaticType | undefined {
  if (staticType.kind === "object") return getOwnProperty(staticType.attributes, `${key}`);
  return staticType.kind === "tuple"
    ? staticType.elements[Number(key)]
    : "element" in staticType
      ? staticType.element
      : undefined;
}

/** The type of the child at the constant `key`, or of any child if `key` is not a string or number. */
export function getChildType(staticType: StaticType, key?: unknown): StaticType {
  const isConstantKey = typeof key === "string" || typeof key === "number";
  const children = getUnionMembers(staticType)?.flatMap((member) =>
    isConstantKey ? (getChildByKey(member, key) ?? []) : getChildTypes(member),
  );
  return children ? createUnionType(children) : UNCONSTRAINED;
}

/** The type of the leaves that `flatten` yields for an element of `staticType`. */
export function inferFlattenedType(staticType: StaticType): StaticType {
  const members = getUnionMembers(staticType);
  if (!members?.some(isSequenceType)) return staticType;
  const leaves = members.map((member) =>
    isSequenceType(member) ? inferFlattenedType(getChildType(member)) : withoutNull(member),
  );
  return createUnionType([...leaves, createAnyType(getOwnFlags(staticType), [], staticType.nullable)]);
}

/** The type of a loop's key variable. A sequence may be a set at run time, whose keys are its elements. */
export function getIterationKeyType(staticType: StaticType): StaticType {
  const getKeyTypes = (member: StaticType): StaticType[] =>
    isMappingType(member) ? [STRING] : member.kind === "set" ? [member.element] : [NUMBER, ...getChildTypes(member)];
  const keys = getUnionMembers(staticType)?.flatMap(getKeyTypes);
  return keys ? createUnionType(keys) : UNCONSTRAINED;
}

/**
 * Returns `staticType`, with the same representation, and with the union members and nullability of `declared`.
 * `addedFlags` has the unknown and mark flags that the operation may have put on the value itself.
 */
export function withDeclarationType(
  staticType: StaticType,
  declared: StaticType | undefined,
  addedFlags = 0,
): StaticType {
  const members = declared && getUnionMembers(declared);
  if (!members || staticType.kind === "input" || (staticType.kind === "any" && staticType.unionMembers?.length === 0))
    return staticType;
  const nullable =
    staticType.nullable === true ? getValidatedType(declared).nullable || "undeclared" : staticType.nullable;
  if (staticType.kind !== "any")
    return {
      ...mapChildTypes(staticType, (child, key) => withDeclarationType(child, getChildType(declared, key))),
      nullable,
    };
  return {
    ...createAnyType(staticType.valueFlags, members, nullable),
    nestedOnlyFlags: UNKNOWN_OR_MARKED & ~(getOwnFlags(declared) | addedFlags),
  };
}

/** Records that the value of the "any" type `staticType` is always marked. */
export function withDefiniteMark(staticType: StaticType): StaticType {
  return {
    ...staticType,
    nestedOnlyFlags: UNKNOWN_OR_MARKED & ~(getOwnFlags(staticType) | MARKED),
    isDefinitelyMarked: true,
  } as StaticType;
}

/** With an unknown condition, a conditional over two lists of equal length yields a list of unknown elements. */
export function toUnknownChoiceType(staticType: StaticType): StaticType {
  const withUnknownElements = (member: StaticType): StaticType =>
    "element" in member && isSequenceType(member)
      ? createCollectionType(member.kind, createUnionType([member.element, createAnyType(UNKNOWN, [], false)]))
      : member;
  return createBoxedChoice([staticType], getUnionMembers(staticType)?.map(withUnknownElements));
}
