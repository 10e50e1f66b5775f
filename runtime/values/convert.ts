// Type conversion, compatible with cty's `convert` package.
import { INVALID_VALUE } from "../errors/catalogue.js";
import { EvaluationFailure } from "../errors/failure.js";
import { numberToString, parseNumber, type HclNumber } from "../numbers/index.js";
import { consumeBudget } from "../support/budget.js";
import { formatPathStep, quoteString, withArticle } from "../support/message-format.js";
import { getOwnProperty, mapRecord, setOwnProperty, updateArray } from "../support/records.js";
import { parseBool } from "../support/strings.js";
import { getBlockAttribute, getUnlistedAttribute, inheritOpenness, ON_UNLISTED_READ } from "./blocks.js";
import { describeValue } from "./describe.js";
import {
  BoxedValue,
  describeType,
  Marked,
  Unknown,
  type CollectionType,
  type ObjectType,
  type PrimitiveType,
  type Refinement,
  type TupleType,
  type Type,
  type Value,
} from "./model.js";
import { areDistinctBlocks, createSetElements } from "./sets.js";
import {
  anyType,
  getNestedTypes,
  hasAny,
  isMappingKind,
  isPrimitiveType,
  isSameType,
  isSequenceKind,
  objectOf,
  schemaAttributeType,
  tupleOf,
} from "./types.js";
import { areUniform } from "./uniform.js";
import { isConvertible, resolveElementType, unifyTypes } from "./unify.js";
import {
  box,
  createRefinedUnknown,
  getElements,
  getElementType,
  getEntries,
  getKind,
  getType,
  isNull,
  unbox,
  withMarks,
} from "./values.js";
import { getContentFlags, MARKS, unmarkDeep } from "./walk.js";

/** A failed conversion. Its detail is a clause, which the caller embeds in a sentence. */
export class ConversionFailure extends EvaluationFailure {
  constructor(
    readonly getReason: () => string,
    readonly path = "",
  ) {
    super(INVALID_VALUE, () => (path ? `at ${path}, ${getReason()}` : getReason()));
  }

  prependPathStep(key: string | number): ConversionFailure {
    return new ConversionFailure(this.getReason, formatPathStep(key) + this.path);
  }
}

function createMismatchFailure(value: Value, expected: Type): ConversionFailure {
  const describeActual = (): string =>
    value instanceof BoxedValue && isNull(value) ? `a null ${describeType(value.type)}` : describeValue(value);
  return new ConversionFailure(
    () => `${withArticle(describeType(expected))} is required; received ${describeActual()}`,
  );
}

const createUnificationFailure = (): ConversionFailure =>
  new ConversionFailure(() => "the elements have no type in common");

/**
 * Converts the constraint `expected` to a concrete type: removes `optional`, and resolves `any` from `actual` if
 * possible.
 */
export function resolveConstraint(actual: Type | undefined, expected: Type): Type {
  if (expected.kind === "any") return actual ?? expected;
  if (isPrimitiveType(expected)) return expected;
  if (expected.kind === "tuple") {
    const elementTypes = actual?.kind === "tuple" ? actual.elements : [];
    return tupleOf(expected.elements.map((element, index) => resolveConstraint(elementTypes[index], element)));
  }
  if (expected.kind === "object") {
    const getAttributeType = (name: string): Type | undefined =>
      actual?.kind === "object"
        ? getOwnProperty(actual.attributes, name)
        : actual?.kind === "map"
          ? actual.element
          : undefined;
    return objectOf(mapRecord(expected.attributes, (type, name) => resolveConstraint(getAttributeType(name), type)));
  }
  const element = resolveConstraint(
    actual && hasAny(expected) ? unifyTypes(getNestedTypes(actual)) : undefined,
    expected.element,
  );
  return element === expected.element ? expected : { kind: expected.kind, element };
}

function convertUnknown(value: Unknown, expected: Type): Value | ConversionFailure {
  const { type, refinement } = value;
  if (refinement.configuredAttributes && expected.kind === "object") {
    const readAttribute = (_: Type, name: string): Value => getBlockAttribute(value, name);
    return convert(mapRecord(expected.attributes, readAttribute), expected);
  }
  if (isSameType(type, expected)) return value;
  let resultRefinement: Refinement = { notNull: refinement.notNull };
  if ("element" in expected && type.kind !== "any") {
    const size = "element" in type ? undefined : getNestedTypes(type).length;
    const minLength = size ?? refinement.minLength ?? 0;
    resultRefinement = {
      ...resultRefinement,
      minLength: expected.kind === "set" ? Math.min(minLength, 1) : minLength,
      maxLength: size ?? refinement.maxLength,
    };
  }
  if (type === schemaAttributeType && "element" in expected && expected.element.kind === "any")
    return new Unknown({ kind: expected.kind, element: type }, resultRefinement);
  return createRefinedUnknown(resolveConstraint(type.kind === "any" ? undefined : type, expected), resultRefinement);
}

/** Converts an unmarked null or unknown `value`, whose type must be convertible to `expected`. */
export function convertNullOrUnknown(value: Value, expected: Type): Value | ConversionFailure {
  if (value instanceof Unknown) return convertUnknown(value, expected);
  return box(resolveConstraint(value instanceof BoxedValue ? value.type : undefined, expected), null);
}

function convertPrimitive(value: Value, expected: PrimitiveType): Value | ConversionFailure {
  const kind = getKind(value);
  if (kind === expected.kind) return value;
  if (expected.kind === "string" && kind === "number") return numberToString(value as HclNumber);
  if (expected.kind === "string" && kind === "bool") return `${value}`;
  if (typeof value !== "string") return createMismatchFailure(value, expected);
  return (expected.kind === "number" ? parseNumber(value) : parseBool(value)) ?? createMismatchFailure(value, expected);
}

function convertTuple(value: Value, expected: TupleType): Value | ConversionFailure {
  if (!Array.isArray(value)) return createMismatchFailure(value, expected);
  if (value.length !== expected.elements.length) {
    return new ConversionFailure(
      () => `a tuple of length ${expected.elements.length} is required; received length ${value.length}`,
    );
  }
  return convertEach(value, (index) => expected.elements[index]);
}

/** Terraform recreates a null child, losing its marks, when it converts an object, or one collection to another. */
const unmarkNull = (child: Value): Value => (child instanceof Marked && isNull(child) ? child.value : child);

function convertObject(value: Value, expected: ObjectType): Value | ConversionFailure {
  if (!isMappingKind(getKind(value))) return createMismatchFailure(value, expected);
  const entries = getEntries(value);
  const result: Record<string, Value> = {};
  for (const name of Object.keys(expected.attributes)) {
    let item = getOwnProperty(entries, name);
    if (item === undefined && !(expected.optional && Object.hasOwn(expected.optional, name))) {
      item = getUnlistedAttribute(entries, name);
      if (!item) return new ConversionFailure(() => `the attribute ${quoteString(name)} is required`);
    }
    const converted = convert(item ?? null, expected.attributes[name]);
    if (converted instanceof ConversionFailure) return converted.prependPathStep(name);
    const dropsMarks = unmarkNull(converted) !== converted && !isSameType(getType(value), expected);
    setOwnProperty(result, name, dropsMarks ? unmarkNull(converted) : converted);
  }
  // A constraint that selects attributes closes a resource, but unification with another value does not.
  const staysOpen = ON_UNLISTED_READ in entries && Object.keys(entries).length === Object.keys(result).length;
  return staysOpen ? inheritOpenness(result, entries) : result;
}

function convertEach(items: Value[], getTypeAt: (index: number) => Type, keys?: string[]): Value[] | ConversionFailure {
  consumeBudget(items.length);
  let result = items;
  for (let index = 0; index < items.length; index++) {
    const converted = convert(items[index], getTypeAt(index));
    if (converted === items[index]) continue;
    if (converted instanceof ConversionFailure) return converted.prependPathStep(keys ? keys[index] : index);
    if (result === items) result = items.slice();
    result[index] = converted;
  }
  return result;
}

/** Creates a list, set or map from `items` of type `element`. A map requires `keys`. */
export function createCollection(kind: CollectionType["kind"], element: Type, items: Value[], keys?: string[]): Value {
  const type: Type = { kind, element };
  const marks = kind === "set" ? getContentFlags(items) & MARKS : 0;
  const unboxed = (marks ? (unmarkDeep(items) as Value[]) : items).map((item) => unbox(element, item));
  if (kind === "set") return withMarks(new BoxedValue(type, createSetElements(element, unboxed)), marks);
  if (!keys) return new BoxedValue(type, unboxed);
  const record: Record<string, Value> = {};
  keys.forEach((key, index) => setOwnProperty(record, key, unboxed[index]));
  return new BoxedValue(type, record);
}

/** Whether `type` contains a type that only a provider schema determines. */
export function dependsOnSchema(type: Type): boolean {
  return type.kind === "any" ? type.schema !== undefined : getNestedTypes(type).some(dependsOnSchema);
}

/** Returns the type of all `items`, ignoring untyped nulls and unknown values, or undefined if their types differ. */
export function getSharedType(items: readonly Value[]): Type | undefined {
  let shared: Type = anyType;
  for (const item of items) {
    const type = getType(item);
    if (type.kind === "any" && type.schema === "block") return type;
    if (shared.kind === "any") shared = type === anyType ? shared : type;
    else if (type.kind !== "any" && !isSameType(shared, type)) {
      const unified: Type | undefined =
        dependsOnSchema(shared) || dependsOnSchema(type) ? unifyTypes([shared, type]) : undefined;
      if (!unified) return undefined;
      shared = unified;
    }
  }
  return shared;
}

const getTypes = (items: readonly Value[]): Type[] => items.map((item) => getType(item));

/** Fast path: wraps a tuple or object as a collection if no element needs conversion. */
function tryWrapUniform(value: Value, expected: CollectionType): BoxedValue | undefined {
  const { kind } = expected;
  const items = kind === "map" ? Object.values(value as Record<string, Value>) : (value as Value[]);
  if (kind === "map") consumeBudget(items.length);
  const element = expected.element.kind === "any" ? getType(items[0] ?? null) : expected.element;
  if (!areUniform(items, element)) return undefined;
  const type = element === expected.element ? expected : { kind, element };
  return new BoxedValue(type, kind === "set" ? createSetElements(element, items) : (value as BoxedValue["contents"]));
}

function convertCollection(value: Value, expected: CollectionType): Value | ConversionFailure {
  const { kind } = expected;
  if (!(kind === "map" ? isMappingKind : isSequenceKind)(getKind(value))) return createMismatchFailure(value, expected);
  const isCollection = value instanceof BoxedValue;
  const uniform = isCollection ? undefined : tryWrapUniform(value, expected);
  if (uniform) return uniform;
  if (isCollection && (expected.element.kind === "any" || isSameType(getElementType(value), expected.element))) {
    if (value.type.kind === kind) return value;
    const element = getElementType(value);
    const items = value.contents as Value[];
    if (areUniform(items, element) || getContentFlags(items) === 0) {
      return new BoxedValue({ kind, element }, kind === "set" ? createSetElements(element, items) : items);
    }
  }
  if (isCollection && !isConvertible(value.type, expected)) return createMismatchFailure(value, expected);
  if (isCollection && value.type.kind === "set" && kind === "list" && hasUnknownSize(value)) {
    return new Unknown({ kind, element: getElementType(value) });
  }

  const entries = kind === "map" ? getEntries(value) : undefined;
  const keys = entries && Object.keys(entries);
  const children = entries ? keys!.map((key) => entries[key]) : getElements(value);
  if (children.length === 0) {
    const inherited = isCollection && expected.element.kind === "any" ? getElementType(value) : undefined;
    return createCollection(kind, resolveConstraint(inherited, expected.element), children, keys);
  }

  const isElementAny = expected.element.kind === "any";
  const element =
    isElementAny && !isCollection ? resolveElementType(getTypes(children), expected.element, kind) : expected.element;
  if (!element) return createUnificationFailure();
  let items = convertEach(children, () => element, keys);
  if (items instanceof ConversionFailure) return items;
  if (kind === "set" || (kind === "list" && isCollection)) items = updateArray(items, unmarkNull);
  if (!hasAny(element)) return createCollection(kind, resolveConstraint(undefined, element), items, keys);

  // Each element may have resolved `any` to a different type.
  const unifiesAgain =
    kind === "map" ? element.kind !== "any" && element.kind !== "tuple" : kind === "list" && !isCollection;
  if (unifiesAgain) {
    const unified = unifyTypes(getTypes(items));
    items = unified ? convertEach(items, () => unified, keys) : createUnificationFailure();
    if (items instanceof ConversionFailure) return items;
  }
  const shared = getSharedType(items);
  return shared ? createCollection(kind, shared, items, keys) : createUnificationFailure();
}

/** Whether the size of `set` is unknown, because its unknown elements may prove equal to others. */
export function hasUnknownSize(set: BoxedValue): boolean {
  const items = set.contents as Value[];
  if (items.length <= 1) return false;
  // Unknown elements come last, or just before null.
  if (isPrimitiveType(getElementType(set))) return (items.at(-1) ?? items.at(-2)) instanceof Unknown;
  return getContentFlags(items) > MARKS && !areDistinctBlocks(getElementType(set), items);
}

/** Converts `value` to `expected`. Call `applyDefaults` first to insert the defaults of `optional` attributes. */
export function convert(value: Value, expected: Type): Value | ConversionFailure {
  if (expected.kind === "any" || (expected.kind === "string" && typeof value === "string")) return value;
  if (value instanceof Marked) {
    const converted = convert(value.value, expected);
    return converted instanceof ConversionFailure
      ? createMismatchFailure(value, expected)
      : withMarks(converted, value.marks);
  }
  if (value instanceof Unknown || isNull(value))
    return isConvertible(getType(value), expected)
      ? convertNullOrUnknown(value, expected)
      : createMismatchFailure(value, expected);
  if (isPrimitiveType(expected)) return convertPrimitive(value, expected);
  if (expected.kind === "tuple") return convertTuple(value, expected);
  return expected.kind === "object" ? convertObject(value, expected) : convertCollection(value, expected);
}

/** Converts `values` to their unified type, as `coalesce` and `concat` do. */
export function convertToUnifiedType(values: Value[]): { type: Type; values: Value[] } | ConversionFailure {
  const type = unifyTypes(getTypes(values));
  const converted = type ? convertEach(values, () => type) : createUnificationFailure();
  return converted instanceof ConversionFailure ? converted : { type: type!, values: converted };
}
