// Building blocks of type rules.
import type { TypeRule } from "../../types/call-results.js";
import {
  combineValueFlags,
  createAnyType,
  createCollectionType,
  STRING,
  UNKNOWN,
  type StaticType,
} from "../../types/static-type.js";
import { createUnifiedType, createUnionType, getChildType } from "../../types/unions.js";

export const createArrayType = (element: StaticType): StaticType => createCollectionType("array", element);
export const createRecordType = (element: StaticType): StaticType => createCollectionType("record", element);

/** The type that the elements of all `collectionTypes` are converted to. */
export const unifyElementTypes = (...collectionTypes: StaticType[]): StaticType =>
  createUnifiedType(collectionTypes.map((collectionType) => getChildType(collectionType)));

export const withNullabilityOf = (source: StaticType, result: StaticType): StaticType => ({
  ...result,
  nullable: createUnionType([source]).nullable,
});

/** A sequence of the first argument's elements, unconverted. */
export const inferSequenceOfElements: TypeRule = ([collection]) => createArrayType(getChildType(collection));

/** A sequence of the first argument's elements, converted to a common type. */
export const inferUnifiedSequence: TypeRule = ([list]) => createArrayType(unifyElementTypes(list));

/** A sequence of the elements of all arguments, converted to a common type. */
export const inferCombinedSequence: TypeRule = (lists) => createArrayType(unifyElementTypes(...lists));

/** Like `inferUnifiedSequence`, but null if the argument is null. */
export const inferConvertedSequence: TypeRule = ([list]) =>
  withNullabilityOf(list, createArrayType(unifyElementTypes(list)));

/** A sequence of strings, which may be unknown if an argument contains an unknown value. */
export const inferStringSequence: TypeRule = (argumentTypes) =>
  createArrayType(createAnyType(combineValueFlags(argumentTypes) & UNKNOWN, [STRING], false));
