import type { EvaluationFailure } from "../../errors/failure.js";
import { quoteString } from "../../support/message-format.js";
import { Unknown, type Type, type Value } from "../../values/model.js";
import { anyType, boolType, isMappingKind, isSequenceKind, numberType, stringType } from "../../values/types.js";
import { getKind, NOT_NULL } from "../../values/values.js";
import { isWhollyKnown } from "../../values/walk.js";
import { catchFailure, createArgumentFailure, defineFunction } from "../core/define.js";
import { decodeJson } from "./decode.js";
import { encodeJson } from "./encode.js";

/** Returns an unknown string, refined with its first character if the kind of `value` determines it. */
function createUnknownJson(value: Value): Unknown {
  const kind = value instanceof Unknown && !value.refinement.notNull ? "any" : getKind(value);
  const prefix = kind === "string" ? '"' : isMappingKind(kind) ? "{" : isSequenceKind(kind) ? "[" : undefined;
  return new Unknown(stringType, prefix ? { notNull: true, prefix } : NOT_NULL);
}

/** Encodes a value as JSON, with no whitespace and with sorted keys. */
export const jsonencode = /* @__PURE__ */ defineFunction(
  {
    name: "jsonencode",
    parameters: [{ name: "val", type: anyType, nullable: true, unknown: "all", acceptsUnboxed: true }],
    returns: stringType,
  },
  (value) => {
    const text = catchFailure(() => encodeJson(value));
    return typeof text === "string" || isWhollyKnown(value) ? text : createUnknownJson(value);
  },
);

/** Infers the result type from the known prefix of an unknown argument. Fails if JSON cannot start with it. */
function inferDecodedType([text]: Value[]): Type | EvaluationFailure {
  const first = text instanceof Unknown ? /\P{White_Space}/u.exec(text.refinement.prefix ?? "")?.[0] : undefined;
  if (first === undefined || "{[n".includes(first)) return anyType;
  if (first === '"') return stringType;
  if ("tf".includes(first)) return boolType;
  return /[\d.-]/.test(first) ? numberType : createArgumentFailure(0, `JSON cannot start with ${quoteString(first)}`);
}

/** Parses JSON into objects, tuples and primitive values. Numbers are not rounded to doubles. */
export const jsondecode = /* @__PURE__ */ defineFunction(
  {
    name: "jsondecode",
    parameters: [{ name: "str", type: stringType }],
    returns: inferDecodedType,
    nullable: true,
  },
  (text) => decodeJson(text),
);
