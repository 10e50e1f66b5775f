import type { Type, Value } from "../../runtime/values/model.js";
import { inferVariableType } from "../types/variable-type.js";
import type { Documented, Member } from "./text.js";
import type { TypePrinter } from "./types.js";

export interface DeclaredVariable {
  readonly declaration: Documented & { readonly name: string };
  readonly type: Type;
  /** Absent when the variable is required. */
  readonly default: Value | undefined;
}

/** A variable is optional if it has a default or `isRead` is false. */
export function createVariableMember(printer: TypePrinter, variable: DeclaredVariable, isRead = true): Member {
  const { name, description, deprecated } = variable.declaration;
  const type = printer.printInput(variable.type, inferVariableType(variable));
  return {
    name,
    description,
    deprecated,
    type,
    isOptional: variable.default !== undefined || !isRead,
    isReadonly: true,
  };
}
