// Reads own properties and elements of host input. An inherited property must never be visible.
import * as shallow from "../../../runtime/host/decode-shallow.js";
import * as guards from "../../../runtime/host/guards.js";
import { ArbitraryPrecisionNumber, toHostNumber } from "../../../runtime/numbers/hcl-number.js";
import { getOwnProperty, mapRecord } from "../../../runtime/support/records.js";
import { isNormalizationUnique } from "../../../runtime/support/strings.js";
import type { ObjectType, Type, Value } from "../../../runtime/values/model.js";
import { hasAny } from "../../../runtime/values/types.js";
import { getContents } from "../../../runtime/values/values.js";
import * as b from "../../js/builders.js";
import type { CompilationUnit } from "../../js/unit.js";
import { emitLiteral } from "./operand.js";
import { isTrustedType } from "./trusted-input.js";

/**
 * Reads an own enumerable property of a plain object, or undefined. Pass `isScanned = false` if the read must not
 * enumerate the object: that is slower, but independent of its size.
 */
export function emitFieldRead(
  unit: CompilationUnit,
  fields: b.JsExpression,
  name: string,
  isScanned = true,
): b.JsExpression {
  if (!isScanned || !isNormalizationUnique(name))
    return unit.callRuntime(shallow.getNormalizedProperty, fields, b.literal(name));
  return b.conditional(
    unit.callRuntime(guards.scanForKeys, fields, b.literal(name)),
    b.member(fields, name),
    b.undefinedLiteral,
  );
}

const getPrototype = (constructorName: "Array" | "Object"): b.JsExpression =>
  b.member(b.global(constructorName), "prototype");

/**
 * Reads an own element of an array, or undefined. V8 reduces the test for a polluted prototype to a bounds check. A call
 * of an imported function in its place would slow a numeric loop by a third, even if it never ran.
 */
export function emitElementRead(elements: b.JsExpression, index: b.JsExpression): b.JsExpression {
  const isInherited = b.binary(index, "in", getPrototype("Array"));
  const isHole = b.not(b.methodCall(b.global("Object"), "hasOwn", elements, index));
  return b.conditional(b.logical(isInherited, "&&", isHole), b.undefinedLiteral, b.member(elements, index));
}

/**
 * The test that `value` inherits from `Object.prototype` alone. V8 folds `getPrototypeOf` only directly after a
 * property load, which rules out `?.`. A test for truthiness costs more than `!= null`.
 */
export function emitPrototypeTest(value: b.JsExpression): b.JsExpression {
  const isPresent = b.binary(value, "!=", b.literal(null));
  const hasConstructor = b.logical(isPresent, "&&", b.strictEquals(b.member(value, "constructor"), b.global("Object")));
  const prototype = b.methodCall(b.global("Object"), "getPrototypeOf", value);
  return b.logical(hasConstructor, "&&", b.strictEquals(prototype, getPrototype("Object")));
}

/** Whether input of `type` is only ever read by attribute name. Where a type has `any`, conversion enumerates the keys. */
export const isReadByName = (type: Type): boolean => type.kind === "object" && !hasAny(type);

/**
 * Reads an own property of an object that has passed `emitPrototypeTest` or `decodeAttributes`. V8 folds the `in` test.
 */
export function emitDeclaredRead(unit: CompilationUnit, fields: b.JsExpression, name: string): b.JsExpression {
  const lookup = unit.callRuntime(shallow.getDeclaredAttribute, fields, b.literal(name));
  if (!isNormalizationUnique(name)) return lookup;
  return b.conditional(b.binary(b.literal(name), "in", getPrototype("Object")), lookup, b.member(fields, name));
}

/** Converts a default `value` to the input that the host would pass for it. */
export function toInputData(value: Value, isTyped: boolean): Value {
  const contents = getContents(value);
  if (contents instanceof ArbitraryPrecisionNumber)
    return isTyped ? contents.toDecimalString() : toHostNumber(contents);
  if (typeof contents !== "object" || contents === null) return contents;
  const convertChild = (child: Value): Value => toInputData(child, isTyped);
  return Array.isArray(contents)
    ? contents.map(convertChild)
    : mapRecord(contents as Record<string, Value>, convertChild);
}

/** Reads the attribute `name` of an input object, and applies its default if it is optional. */
export function emitInputAttributeRead(
  unit: CompilationUnit,
  fields: b.JsExpression,
  type: ObjectType,
  name: string,
): b.JsExpression {
  const createDefault = getOwnProperty(type.optional ?? {}, name);
  const isTrusted = isTrustedType(unit, type);
  if (isTrusted && createDefault === undefined) return b.member(fields, name);
  const expression = (isTrusted || isReadByName(type) ? emitDeclaredRead : emitFieldRead)(unit, fields, name);
  if (createDefault === undefined) return expression;
  return b.logical(
    expression,
    "??",
    emitLiteral(unit, toInputData(createDefault?.() ?? null, !hasAny(type.attributes[name]))),
  );
}
