// The root module's outputs, as changes and as values.
import type { Value } from "../../runtime/values/model.js";
import { getMarks, getType, isNull, SENSITIVE } from "../../runtime/values/values.js";
import { getContentFlags, isWhollyKnown, MARKS } from "../../runtime/values/walk.js";
import { encodeType } from "../schema/providers/types.js";
import { createUnknownMask, encodeValue, type JsonObject, type Reveal } from "./values.js";

/** An output that is not declared sensitive may still hold a redacted value. */
function isSensitiveOutput(value: Value, revealed: Value): boolean {
  return ((getMarks(value) & SENSITIVE) | (getContentFlags(revealed) & MARKS)) !== 0;
}

export function encodeOutputChange(value: Value, reveal: Reveal): JsonObject {
  const revealed = reveal(value);
  const after = encodeValue(revealed);
  const isSensitive = isSensitiveOutput(value, revealed);
  return {
    actions: [isNull(value) ? "no-op" : "create"],
    before: null,
    ...(after !== undefined && { after }),
    after_unknown: !isWhollyKnown(value) && createUnknownMask(revealed),
    before_sensitive: isSensitive,
    after_sensitive: isSensitive,
  };
}

/** The type of a marked value is omitted with it, since it has the keys and lengths. */
export function encodeOutputValue(value: Value, reveal: Reveal): JsonObject {
  const revealed = reveal(value);
  const sensitive = isSensitiveOutput(value, revealed);
  if (!isWhollyKnown(value)) return { sensitive };
  const isHidden = (getContentFlags(revealed) & MARKS) !== 0;
  return {
    sensitive,
    value: encodeValue(revealed)!,
    ...(!isHidden && { type: encodeType(getType(revealed)) as Value }),
  };
}
