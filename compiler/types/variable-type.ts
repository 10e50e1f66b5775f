import type { Type, Value } from "../../runtime/values/model.js";
import { inferDataType, type StaticType } from "./static-type.js";

/** Returns the static type of an input variable. It is nullable only where its type or its default requires that. */
export function inferVariableType(variable: { readonly type: Type; readonly default: Value | undefined }): StaticType {
  return inferDataType(variable.type, variable.default === undefined ? [] : [variable.default]);
}
