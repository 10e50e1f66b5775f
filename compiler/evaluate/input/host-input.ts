// Host input is validated only as far as an expression reads it, as in generated code.
import { createTupleDecoder } from "../../../runtime/host/decode-deep.js";
import { decodeElements, decodeFields, decodeShallow, skipDecoding } from "../../../runtime/host/decode-shallow.js";
import { decodeTypedInput } from "../../../runtime/host/decode-typed.js";
import { decodeInput, InputTypeError, type Decoder } from "../../../runtime/host/input-error.js";
import type { SourceLocation } from "../../../runtime/support/error.js";
import { memoizeForCall } from "../../../runtime/support/memoize.js";
import { resolveConstraint } from "../../../runtime/values/convert.js";
import { Unknown, type Type, type Value } from "../../../runtime/values/model.js";
import { hasAny } from "../../../runtime/values/types.js";
import { getLocation, type Span } from "../../diagnostics/source-file.js";
import type { EvaluationContext } from "../context.js";

/** Input that is not yet validated. It is never nested in a `Value`. */
export class HostInput {
  /** `span` is the expression that selected `data` from `parent` by `key`. The scope itself has no parent. */
  constructor(
    readonly data: unknown,
    readonly type: Type,
    readonly span: Span,
    readonly parent?: HostInput,
    readonly key?: string | number,
  ) {}
}

export type LazyValue = Value | HostInput;

function getInputLocation(input: HostInput): SourceLocation {
  const path: (string | number)[] = [];
  for (let child = input; child.parent; child = child.parent) path.push(child.key!);
  // Element 6 of a `SourceLocation` is its data path.
  return getLocation(input.span).with(6, path.reverse()) as unknown as SourceLocation;
}

/** Applies `decode` to `input`. For invalid input it throws, or returns undefined if evaluation is speculative. */
export function readInput<T>(input: HostInput, decode: Decoder<T>, context: EvaluationContext): T | undefined {
  try {
    return decode(input.data);
  } catch (thrown) {
    if (!(thrown instanceof InputTypeError)) throw thrown;
    if (context.isSpeculative) return undefined;
    const rethrow = (): never => {
      throw thrown;
    };
    return decodeInput(rethrow, input.data, getInputLocation(input));
  }
}

const createValueCache = (): Map<object, Value> => new Map();

/** Validates and converts `value` recursively if it is input. A container is decoded once per call and type. */
export function decodeLazyValue(value: LazyValue, context: EvaluationContext): Value {
  if (!(value instanceof HostInput)) return value;
  const { data, type } = value;
  const cache = typeof data === "object" && data !== null ? memoizeForCall(type, createValueCache) : undefined;
  const decoded = cache?.get(data as object) ?? readInput(value, (input) => decodeTypedInput(type, input), context);
  if (decoded === undefined) return new Unknown(resolveConstraint(undefined, type));
  cache?.set(data as object, decoded);
  return decoded;
}

function getShallowDecoder(type: Type): Decoder | undefined {
  switch (type.kind) {
    case "any":
      return decodeShallow;
    case "object":
      return decodeFields;
    case "tuple":
      return createTupleDecoder(type.elements.map(() => skipDecoding));
    case "list":
    case "map":
      // With `any` in the element type, the conversion of each element depends on the others.
      return hasAny(type.element) ? undefined : type.kind === "list" ? decodeElements : decodeFields;
    default:
      return undefined;
  }
}

export type InputContainer = unknown[] | Record<string, unknown>;

/**
 * Validates only the top level of `input`, and returns it as an array or a plain object. Returns undefined if it is not
 * a container whose children can be decoded independently.
 */
export function readContainer(input: HostInput, context: EvaluationContext): InputContainer | undefined {
  const decode = getShallowDecoder(input.type);
  const container = decode && readInput(input, decode, context);
  // A number beyond the range of exact doubles is decoded to an object.
  return typeof input.data === "object" && container ? (container as InputContainer) : undefined;
}
