// The types and defaults that `variable` and `output` blocks declare.
import { ConversionFailure, convert } from "../../runtime/values/convert.js";
import { applyDefaults } from "../../runtime/values/defaults.js";
import type { Type, Value } from "../../runtime/values/model.js";
import { anyType, objectOf } from "../../runtime/values/types.js";
import { isNull } from "../../runtime/values/values.js";
import type { InputVariable, NamedValue } from "../config/model.js";
import { createNullDefaultError } from "../diagnostics/messages/declarations.js";
import { createDefaultTypeError } from "../diagnostics/messages/sources.js";
import { decodeTypeConstraint } from "../schema/type-constraint.js";
import type { CompileBudget } from "./budget.js";
import { foldConstant } from "./fold-constant.js";

export interface TypedVariable {
  readonly declaration: InputVariable;
  readonly type: Type;
  /** Converted to the type. Absent when the variable is required. */
  readonly default: Value | undefined;
}

export const isSensitiveOrEphemeral = ({ sensitive, ephemeral }: NamedValue): boolean => sensitive || ephemeral;

export function decodeDeclaredType({ type }: NamedValue, budget: CompileBudget): Type {
  return type ? decodeTypeConstraint(type, (expression) => foldConstant(expression, budget)) : anyType;
}

export function decodeTypedVariable(declaration: InputVariable, budget: CompileBudget): TypedVariable {
  const type = decodeDeclaredType(declaration, budget);
  if (!declaration.default) return { declaration, type, default: undefined };
  const value = convert(applyDefaults(foldConstant(declaration.default, budget), type), type);
  if (value instanceof ConversionFailure) {
    // The location and the cause would both reveal a sensitive default.
    if (isSensitiveOrEphemeral(declaration)) throw createDefaultTypeError(declaration.span, declaration.address);
    throw createDefaultTypeError(declaration.default, declaration.address, value.detail);
  }
  if (!declaration.nullable && isNull(value)) throw createNullDefaultError(declaration.default);
  return { declaration, type, default: value };
}

export function createVariablesType(variables: Iterable<TypedVariable>): Type {
  return objectOf(Object.fromEntries(Array.from(variables, ({ declaration, type }) => [declaration.name, type])));
}
