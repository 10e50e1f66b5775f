// The errors that only `validate` reports. A run finds them in the values instead.
import { INVALID_FOR_EACH_ARGUMENT } from "../../../runtime/errors/catalogue.js";
import type { HclError } from "../../../runtime/support/error.js";
import { describeType, type Type } from "../../../runtime/values/model.js";
import { createErrorAt, type Span } from "../source-file.js";

export function createForEachTypeError(span: Span, type: Type): HclError {
  const detail = `The for_each argument must be a map or a set of strings; its type is ${describeType(type)}.`;
  return createErrorAt(span, INVALID_FOR_EACH_ARGUMENT, detail);
}
