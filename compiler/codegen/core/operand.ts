// Operands, the results of lowering, and the emission of constants and types as expressions.
import { ArbitraryPrecisionNumber, deserializeNumber, serializeNumber } from "../../../runtime/numbers/index.js";
import { isRecord } from "../../../runtime/support/records.js";
import { boxByDescriptor, type BoxingDescriptor } from "../../../runtime/values/boxing-descriptor.js";
import {
  BoxedValue,
  Marked,
  Unknown,
  type CollectionType,
  type Type,
  type UnboxedValue,
  type Value,
} from "../../../runtime/values/model.js";
import * as types from "../../../runtime/values/types.js";
import { box, DYNAMIC, withMarks } from "../../../runtime/values/values.js";
import type { Span } from "../../diagnostics/source-file.js";
import * as b from "../../js/builders.js";
import type { CompilationUnit } from "../../js/unit.js";
import { MAX_STATIC_TYPE_SIZE } from "../../syntax/large-literal.js";
import {
  getBoxingDescriptor,
  inferValueType,
  toBoxedType,
  withPrecisionFlags,
  type StaticType,
} from "../../types/static-type.js";

/** The path of unvalidated input, for error messages. A key computed at run time is the variable that holds it. */
export interface DataPath {
  readonly span: Span;
  readonly steps: readonly (string | number | b.JsExpression)[];
  /** Set if the caller has validated the input, so that it needs conversion but no check. */
  readonly isTrusted?: boolean;
}

/**
 * A lowered expression. Everything that can fail is already emitted as statements, so `expression` can be moved or
 * dropped.
 */
export interface Operand {
  readonly expression: b.JsExpression;
  readonly staticType: StaticType;
  /** The value, if it is known at compile time. */
  readonly constant?: Value;
  /** Set for input that has already failed its inline type guard. */
  readonly hasFailedGuard?: boolean;
  /** For the key of a loop over untyped data, and its conversion to a number: a test that it is an array index. */
  readonly countTest?: b.JsExpression;
  /** Present if `staticType.kind` is `"input"`. */
  readonly path?: DataPath;
}

export const isConstant = (operand: Operand): operand is Operand & { constant: Value } =>
  operand.constant !== undefined;

/** Returns a name for a variable that holds `operand`: the variable or attribute that it reads, if any. */
export function getNameHint({ path, expression }: Operand): string {
  const last = path?.steps.at(-1);
  if (!path && expression.type === "MemberExpression" && expression.property.type === "Identifier")
    return expression.property.name;
  return expression.type === "Identifier" ? expression.name : typeof last === "string" ? last : "value";
}

const descriptorKeys = new WeakMap<object, string>();
let defaultCount = 0;

/** Returns a key that is equal for structurally equal descriptors. A type with a default is equal only to itself. */
export function getDescriptorKey(descriptor: BoxingDescriptor): string {
  let key = descriptorKeys.get(descriptor);
  if (key === undefined) {
    key = JSON.stringify(descriptor, (_, child: unknown) =>
      typeof child === "function" ? `default ${defaultCount++}` : child,
    );
    descriptorKeys.set(descriptor, key);
  }
  return key;
}

function emitCompoundDescriptor(unit: CompilationUnit, descriptor: BoxingDescriptor): b.JsExpression {
  const emitFields = (fields: Readonly<Record<string, BoxingDescriptor>>): b.JsExpression =>
    b.object(Object.entries(fields).map(([name, child]) => [name, emitBoxingDescriptor(unit, child)]));
  switch (descriptor.kind) {
    case "elements":
      return b.object([
        ["kind", b.literal("elements")],
        ["element", emitBoxingDescriptor(unit, descriptor.element)],
      ]);
    case "fields":
      return b.object([
        ["kind", b.literal("fields")],
        ["fields", emitFields(descriptor.fields)],
      ]);
    case "tuple":
      return unit.callRuntime(
        types.tupleOf,
        b.array(descriptor.elements.map((element) => emitBoxingDescriptor(unit, element))),
      );
    case "object": {
      const optional = Object.entries(descriptor.optional ?? {}).map(
        ([name, create]) => [name, create ? b.arrow([], emitLiteral(unit, create())) : b.literal(null)] as const,
      );
      return unit.callRuntime(
        types.objectOf,
        emitFields(descriptor.attributes),
        ...(optional.length > 0 ? [b.object(optional)] : []),
      );
    }
    default: {
      const { kind, element } = descriptor as CollectionType;
      return unit.callRuntime(
        { list: types.listOf, set: types.setOf, map: types.mapOf }[kind],
        emitBoxingDescriptor(unit, element),
      );
    }
  }
}

export function emitBoxingDescriptor(unit: CompilationUnit, descriptor: BoxingDescriptor): b.JsExpression {
  if (descriptor.kind === "any") {
    return unit.importRuntime(
      descriptor.schema
        ? { attribute: types.schemaAttributeType, block: types.schemaBlockType }[descriptor.schema]
        : types.anyType,
    );
  }
  if (descriptor.kind === "string" || descriptor.kind === "number" || descriptor.kind === "bool")
    return unit.importRuntime(types[`${descriptor.kind}Type`]);
  const hint =
    descriptor.kind === "elements" || descriptor.kind === "fields" ? "boxingDescriptor" : `${descriptor.kind}Type`;
  return unit.defineTopLevel(`descriptor ${getDescriptorKey(descriptor)}`, hint, () =>
    emitCompoundDescriptor(unit, descriptor),
  );
}

/** The number of values in `value`, or NaN if JSON cannot represent one of them exactly. */
function countJsonValues(value: UnboxedValue): number {
  if (typeof value === "number") return Number.isFinite(value) && !Object.is(value, -0) ? 1 : NaN;
  if (value === null || typeof value === "string" || typeof value === "boolean") return 1;
  if (!Array.isArray(value) && !isRecord<UnboxedValue>(value)) return NaN;
  let count = 1;
  for (const child of Object.values(value)) if (Number.isNaN((count += countJsonValues(child)))) break;
  return count;
}

function emitValue(
  unit: CompilationUnit,
  value: UnboxedValue,
  emitChild: (child: UnboxedValue) => b.JsExpression,
): b.JsExpression {
  if (typeof value !== "object" || value === null) return b.literal(value);
  // As JSON text, large data takes one node to compile, and the engine parses it faster than a literal.
  if (countJsonValues(value) > MAX_STATIC_TYPE_SIZE)
    return b.methodCall({ type: "Identifier", name: "JSON" }, "parse", b.literal(JSON.stringify(value)));
  if (Array.isArray(value)) return b.array(value.map(emitChild));
  if (isRecord<UnboxedValue>(value))
    return b.object(Object.entries(value).map(([name, child]) => [name, emitChild(child)]));
  if (value instanceof BoxedValue)
    return unit.callRuntime(box, emitBoxingDescriptor(unit, value.type), emitLiteral(unit, value.contents));
  if (value instanceof Marked)
    return unit.callRuntime(withMarks, emitLiteral(unit, value.value), b.literal(value.marks));
  if (value instanceof ArbitraryPrecisionNumber) {
    const serialized = serializeNumber(value);
    return unit.defineTopLevel(`number ${serialized}`, "preciseNumber", () =>
      unit.callRuntime(deserializeNumber, b.literal(serialized)),
    );
  }
  if (value === DYNAMIC) return unit.importRuntime(DYNAMIC);
  const refinement = Object.entries(value.refinement).filter(([, bound]) => bound !== undefined);
  const refinementArguments = refinement.length > 0 ? [emitLiteral(unit, Object.fromEntries(refinement))] : [];
  const create = (): b.JsExpression =>
    b.newExpression(unit.importRuntime(Unknown), emitBoxingDescriptor(unit, value.type), ...refinementArguments);
  return refinementArguments.length > 0
    ? create()
    : unit.defineTopLevel(`unknown ${getDescriptorKey(value.type)}`, `unknown_${value.type.kind}`, create);
}

/** Returns an expression that creates a new copy of `value`, so that no two results share it. */
export function emitLiteral(unit: CompilationUnit, value: UnboxedValue): b.JsExpression {
  return emitValue(unit, value, (child) => emitLiteral(unit, child));
}

/** Like `emitLiteral`, but omits each box that the static type of `value` makes redundant. */
function emitUnboxedLiteral(unit: CompilationUnit, value: Value): b.JsExpression {
  if (value instanceof BoxedValue && inferValueType(value).kind !== "any") return emitLiteral(unit, value.contents);
  return emitValue(unit, value, (child) => emitUnboxedLiteral(unit, child));
}

/** Returns the operand for `value`. `valueFlags` are those of the operands from which it was computed. */
export function createConstant(unit: CompilationUnit, value: Value, valueFlags = 0): Operand {
  // Deferred arithmetic may have a result that a double represents exactly.
  if (value instanceof ArbitraryPrecisionNumber) value = deserializeNumber(serializeNumber(value));
  return {
    expression: emitUnboxedLiteral(unit, value),
    staticType: withPrecisionFlags(inferValueType(value), valueFlags),
    constant: value,
  };
}

/** Returns `operand` in the boxed `Value` representation. It must not be unvalidated input. */
export function boxOperand(unit: CompilationUnit, operand: Operand): Operand {
  if (operand.staticType.kind === "any") return operand;
  const descriptor = getBoxingDescriptor(operand.staticType);
  const isType = descriptor?.kind !== "elements" && descriptor?.kind !== "fields";
  const expression = descriptor
    ? unit.callRuntime(isType ? box : boxByDescriptor, emitBoxingDescriptor(unit, descriptor), operand.expression)
    : operand.expression;
  return { expression, staticType: toBoxedType(operand.staticType), constant: operand.constant };
}

/** Returns the value that stands for a non-constant operand of `type` in compile-time evaluation. */
export function createUnknownOfType(type: Type): Unknown {
  return new Unknown(type);
}
