// Generates the guards and decoders of host input. A decoder validates a value and converts it to its type constraint.
import { createConvertingDecoder } from "../../../runtime/host/decode-converting.js";
import * as deep from "../../../runtime/host/decode-deep.js";
import * as shallow from "../../../runtime/host/decode-shallow.js";
import * as guards from "../../../runtime/host/guards.js";
import { decodeChild } from "../../../runtime/host/input-error.js";
import { getOwnProperty } from "../../../runtime/support/records.js";
import type { ObjectType, Type } from "../../../runtime/values/model.js";
import { hasAny } from "../../../runtime/values/types.js";
import * as b from "../../js/builders.js";
import type { CompilationUnit } from "../../js/unit.js";
import { createAnyType, NEEDS_HOST_CONVERSION, toStaticType, type StaticType } from "../../types/static-type.js";
import { emitBoxingDescriptor, getDescriptorKey } from "./operand.js";

import { emitInputAttributeRead, emitPrototypeTest } from "./input-reads.js";
import { isTrustedAsDecoded, isTrustedType } from "./trusted-input.js";

/** Returns a test that holds if `expression` is a valid primitive of `kind` and needs no decoding. */
export function createPrimitiveGuard(
  unit: CompilationUnit,
  kind: Type["kind"],
  expression: b.JsExpression,
): b.JsExpression | undefined {
  if (kind === "bool") return b.hasTypeof(expression, "boolean");
  return kind === "string"
    ? unit.callRuntime(guards.isNormalizedString, expression)
    : kind === "number"
      ? unit.callRuntime(guards.isSafeRangeNumber, expression)
      : undefined;
}

/** Like `createPrimitiveGuard`, for any `type`. Returns undefined if the type has no guard. */
export function createDeepGuard(
  unit: CompilationUnit,
  type: Type,
  expression: b.JsExpression,
): b.JsExpression | undefined {
  if (type.kind === "any") return unit.callRuntime(guards.isCanonicalInput, expression);
  const tests = {
    "list string": guards.isNormalizedStringArray,
    "list number": guards.isSafeRangeNumberArray,
    "map string": guards.isNormalizedStringMap,
  };
  const test = "element" in type ? getOwnProperty(tests, `${type.kind} ${type.element.kind}`) : undefined;
  return test ? unit.callRuntime(test, expression) : createPrimitiveGuard(unit, type.kind, expression);
}

const getDecoderName = (hint: string): string =>
  `decode${hint.replace(/(?:^|[\W_]+)(.?)/g, (_, first: string) => first.toUpperCase())}`;

function createObjectDecoder(
  unit: CompilationUnit,
  name: b.Identifier,
  type: ObjectType,
  isResult: boolean,
): ReturnType<typeof b.functionDeclaration> {
  const input = b.variable("input");
  const fields = isTrustedType(unit, type) ? input : b.variable("fields");
  const body: b.Statement[] = [];
  if (fields !== input) {
    const decoded = unit.callRuntime(shallow.decodeAttributes, input);
    body.push(b.declare(fields, b.conditional(emitPrototypeTest(input), input, decoded)));
  }
  body.push(b.ifStatement(b.isNull(fields), b.returnStatement(b.literal(null))));
  const entries = Object.entries(type.attributes).map(([attribute, childType]) => {
    const read = emitInputAttributeRead(unit, fields, type, attribute);
    if (isTrustedAsDecoded(unit, childType)) return [attribute, read] as const;
    const value = b.variable(attribute);
    body.push(b.declare(value, read));
    const decode = unit.callRuntime(
      decodeChild,
      getDecoder(unit, childType, attribute, isResult),
      value,
      b.literal(attribute),
    );
    const test = createDeepGuard(unit, childType, value);
    const mayBeNull = getOwnProperty(type.optional ?? {}, attribute) === null;
    const isValid = mayBeNull ? (test ? b.logical(b.isNull(value), "||", test) : b.isNull(value)) : test;
    return [attribute, isValid ? b.conditional(isValid, value, decode) : decode] as const;
  });
  // Building a new object drops undeclared attributes, and costs less than searching for them.
  return b.functionDeclaration(name, [input], [...body, b.returnStatement(b.object(entries))]);
}

/** Returns the recursive decoder of `type`. If `isResult` is set, it returns numbers in their host representation. */
export function getDecoder(unit: CompilationUnit, type: Type, hint: string, isResult = false): b.JsExpression {
  if (type.kind === "any") return unit.importRuntime(deep.decodeAny);
  if (isTrustedAsDecoded(unit, type)) return unit.importRuntime(shallow.skipDecoding);
  if (type.kind === "string") return unit.importRuntime(shallow.decodeString);
  if (type.kind === "bool") return unit.importRuntime(deep.decodeBool);
  if (type.kind === "number") return unit.importRuntime(isResult ? deep.decodeHostNumber : deep.decodeNumber);
  const key = getDescriptorKey(type);
  return unit.defineTopLevel(`decoder ${isResult && key.includes('"number"')} ${key}`, getDecoderName(hint), (name) => {
    if (hasAny(type)) return unit.callRuntime(createConvertingDecoder, emitBoxingDescriptor(unit, type));
    if (type.kind === "object") return createObjectDecoder(unit, name, type, isResult);
    const getElementDecoder = (childType: Type): b.JsExpression => {
      const [decode, input] = [getDecoder(unit, childType, `${hint} element`, isResult), b.variable("element")];
      const test = "element" in childType ? createDeepGuard(unit, childType, input) : undefined;
      return test ? b.arrow([input], b.conditional(test, input, b.call(decode, input))) : decode;
    };
    if (type.kind === "tuple")
      return unit.callRuntime(deep.createTupleDecoder, b.array(type.elements.map(getElementDecoder)));
    const { element } = type as Type & { element: Type };
    if (type.kind !== "set")
      return unit.callRuntime(
        type.kind === "list" ? deep.createListDecoder : deep.createMapDecoder,
        getElementDecoder(element),
      );
    return unit.callRuntime(deep.createSetDecoder, emitBoxingDescriptor(unit, element), getElementDecoder(element));
  });
}

/** Returns the static type of the result of the decoder of `type`. */
export function getDecodedType(type: Type): StaticType {
  return type.kind === "any"
    ? createAnyType(0)
    : hasAny(type)
      ? createAnyType(NEEDS_HOST_CONVERSION, [toStaticType(type)])
      : toStaticType(type);
}
