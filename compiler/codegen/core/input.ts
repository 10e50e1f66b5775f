// Host input is validated lazily, only as far as it is read: by an inline guard, and by a decoder if the guard fails.
// For a string: `if (!isNormalizedString(name)) name = decodeInput(decodeString, name, location);`
import * as deep from "../../../runtime/host/decode-deep.js";
import * as shallow from "../../../runtime/host/decode-shallow.js";
import { decodeInput } from "../../../runtime/host/input-error.js";
import { getOwnProperty } from "../../../runtime/support/records.js";
import type { Type, Value } from "../../../runtime/values/model.js";
import { hasAny } from "../../../runtime/values/types.js";
import type { Span } from "../../diagnostics/source-file.js";
import * as b from "../../js/builders.js";
import { createInputType, withoutNull, type StaticType } from "../../types/static-type.js";
import { getChildType, withDeclarationType } from "../../types/unions.js";
import type { Context } from "./context.js";
import { createDeepGuard, getDecodedType, getDecoder } from "./decoders.js";
import { emitPrototypeTest, isReadByName } from "./input-reads.js";
import { getDescriptorKey, getNameHint, type DataPath, type Operand } from "./operand.js";
import { isTrustedDefault, needsConversion } from "./trusted-input.js";

/**
 * Returns the operand for host input, which is unvalidated unless it is trusted and needs no conversion. `expression`
 * must be an assignable variable, or else not trivial.
 */
export function createInputOperand(
  expression: b.JsExpression,
  type: Type,
  path: DataPath,
  declarationType?: StaticType,
): Operand {
  const staticType = createInputType(type, declarationType);
  return path.isTrusted && !needsConversion(type)
    ? { expression, staticType: withDeclarationType(getDecodedType(type), staticType) }
    : { expression, staticType, path };
}

/** Whether `operand` is host input whose container, keys and holes must be checked. */
export const isUntrustedInput = ({ path }: Operand): boolean => path !== undefined && !path.isTrusted;

/** Returns the type constraint of `operand` if it is unvalidated input. */
export const getInputType = ({ staticType }: Operand): Type | undefined =>
  staticType.kind === "input" ? staticType.type : undefined;

/** Returns the type kind of `operand`, whether or not it is validated. */
export const getOperandKind = (operand: Operand): string => (getInputType(operand) ?? operand.staticType).kind;

export const mayBeString = (operand: Operand): boolean => ["string", "any"].includes(getOperandKind(operand));
export const mayBeNumber = (operand: Operand): boolean => ["number", "any"].includes(getOperandKind(operand));

/** Returns the element type of input that, if it is an array, can be validated one element at a time. */
export function getInputElementType(operand: Operand): Type | undefined {
  const type = getInputType(operand);
  return type?.kind === "any" ? type : type?.kind === "list" && !hasAny(type) ? type.element : undefined;
}

/** A longer path keeps only its last steps, so that the location table is linear in the size of the source. */
const MAX_PATH_LENGTH = 24;

function getDefault(parent: Operand, key: unknown): Value | undefined {
  const type = getInputType(parent);
  return type?.kind === "object" ? getOwnProperty(type.optional ?? {}, key as string)?.() : undefined;
}

/** Returns the operand for the element or attribute `key` of the unvalidated `parent`. */
export function createInputChild(
  parent: Operand,
  key: string | number | b.JsExpression,
  expression: b.JsExpression,
  type: Type,
  span: Span,
): Operand {
  const decodedType = type.kind === "any" ? undefined : getChildType(parent.staticType, key);
  const steps = [...parent.path!.steps.slice(-MAX_PATH_LENGTH), key];
  const isTrusted = parent.path!.isTrusted && type.kind !== "any" && isTrustedDefault(getDefault(parent, key));
  const path = { span, steps, isTrusted };
  return createInputOperand(expression, type, path, decodedType);
}

/** Returns a call of `decoder` on the operand, whose errors report its location and input path. */
export function callDecoder(context: Context, decoder: b.JsExpression, { expression, path }: Operand): b.JsExpression {
  const { span, steps } = path!;
  const location = context.unit.referenceLocation({
    span,
    path: steps.map((step) => (typeof step === "object" ? null : step)),
  });
  return b.withLocation(
    span,
    context.callRuntime(
      decodeInput,
      decoder,
      expression,
      location,
      ...steps.filter((step) => typeof step === "object"),
    ),
  );
}

/** Validates and converts input recursively. Returns any other operand unchanged. `isResult` is as for `getDecoder`. */
export function emitDeepValidation(context: Context, operand: Operand, isResult = false): Operand {
  const type = getInputType(operand);
  if (!type) return operand;
  // A set is ordered by the exact values of its numbers, so they cannot be rounded for the host first.
  isResult &&= !hasAny(type) && !getDescriptorKey(type).includes('"set"');
  return context.getOrEmit(operand, `deep validation ${isResult}`, () => {
    const decodedType = withDeclarationType(getDecodedType(type), operand.staticType);
    const validatedType = operand.staticType.nullable ? decodedType : withoutNull(decodedType);
    const staticType = isResult ? { ...validatedType, valueFlags: 0 } : validatedType;
    if (operand.path!.isTrusted && type.kind !== "number" && !needsConversion(type, isResult))
      return { expression: operand.expression, staticType };
    const hint = getNameHint(operand);
    const input = context.storeInTemporary(operand, hint);
    const decoderCall = callDecoder(context, getDecoder(context.unit, type, hint, isResult), input);
    const test = createDeepGuard(context.unit, type, input.expression);
    let { expression } = input;
    // Decoding these types is idempotent, so the decoded value can overwrite the input variable.
    if (test && (type.kind === "string" || type.kind === "bool" || type.kind === "any"))
      context.emit(b.ifStatement(b.not(test), b.assign(expression as b.Identifier, decoderCall)));
    else expression = context.declare(hint, test ? b.conditional(test, expression, decoderCall) : decoderCall);
    return { expression, staticType };
  });
}

/** Tests whether the elements of input of `type` can be decoded independently of each other. */
export function isLazilyDecoded(type: Type): boolean {
  return type.kind !== "set" && !("element" in type && hasAny(type.element));
}

/**
 * Validates the container, but not the elements, of input that has a collection or structural type. The result may be
 * null, unless `operand` is untrusted and `ifNull` throws.
 */
export function emitShallowValidation(context: Context, operand: Operand, ifNull?: b.JsExpression): Operand {
  if (!isUntrustedInput(operand)) return context.storeInTemporary(operand);
  return context.getOrEmit(operand, "shallow validation", () => {
    const type = getInputType(operand)!;
    const input = context.storeInTemporary(operand, getNameHint(operand));
    if (type.kind === "tuple") {
      const decoder = context.unit.defineTopLevel(`shallow tuple ${type.elements.length}`, "decodeTuple", () =>
        context.callRuntime(
          deep.createTupleDecoder,
          b.array(type.elements.map(() => context.unit.importRuntime(shallow.skipDecoding))),
        ),
      );
      return { ...input, expression: context.declare(getNameHint(input), callDecoder(context, decoder, input)) };
    }
    const isSequence = type.kind === "list" || type.kind === "set";
    const [emitTest, decoder] = isSequence
      ? [b.isArray, shallow.decodeElements]
      : isReadByName(type)
        ? [emitPrototypeTest, shallow.decodeAttributes]
        : [b.isPlainObject, shallow.decodeFields];
    const decoderCall = callDecoder(context, context.unit.importRuntime(decoder), input);
    const test = emitTest(input.expression);
    // The decoded container is equivalent to the input, so it can overwrite the input variable.
    context.emitIf(
      b.not(test),
      b.assign(input.expression as b.Identifier, ifNull ? b.logical(decoderCall, "??", ifNull) : decoderCall),
    );
    return input;
  });
}
