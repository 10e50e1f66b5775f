// Input variables and outputs.
import {
  EPHEMERAL_VALUE_NOT_ALLOWED,
  MODULE_OUTPUT_VALUE_PRECONDITION_FAILED,
} from "../../runtime/errors/catalogue.js";
import {
  checkCondition,
  convertOutput,
  convertVariable,
  rejectEphemeral,
  rejectSensitive,
  throwMissingVariable,
  throwNullVariable,
} from "../../runtime/module/index.js";
import type { Type, Value } from "../../runtime/values/model.js";
import { EPHEMERAL, isNull, SENSITIVE, withMarks } from "../../runtime/values/values.js";
import type { NamedValue, Output } from "../config/index.js";
import { isSensitiveOrEphemeral, type TypedVariable } from "../evaluate/typed-variable.js";
import { evaluateRules } from "./rules.js";
import { unwrapAt, type Scope } from "./scope.js";

function applyDeclaredMarks(value: Value, { sensitive, ephemeral }: NamedValue): Value {
  return withMarks(value, (sensitive ? SENSITIVE : 0) | (ephemeral ? EPHEMERAL : 0));
}

/** Returns the value of `variable`, given its `input`, which has the declared type or is undefined if it is unset. */
export function assignVariable({ declaration, default: defaultValue }: TypedVariable, input: Value | undefined): Value {
  const usesDefault = input === undefined || (!declaration.nullable && isNull(input));
  const value = usesDefault ? defaultValue : input;
  if (value === undefined) return input === undefined ? throwMissingVariable() : throwNullVariable();
  return applyDeclaredMarks(value, declaration);
}

/** Evaluates the argument for `variable` in `callScope`, and converts it. Returns undefined if the call has none. */
export function evaluateCallArgument(
  { declaration, type }: TypedVariable,
  scope: Scope,
  callScope: Scope,
): Value | undefined {
  const argument = scope.frame.config.caller!.call.arguments.get(declaration.name);
  if (!argument) return undefined;
  const value = callScope.evaluate(argument.value);
  if (!declaration.ephemeral) unwrapAt(rejectEphemeral(value, EPHEMERAL_VALUE_NOT_ALLOWED), declaration.span);
  return convertVariable(value, type);
}

export function evaluateOutput(output: Output, type: Type, scope: Scope): Value {
  evaluateRules(output.preconditions, scope, checkCondition, MODULE_OUTPUT_VALUE_PRECONDITION_FAILED);
  let value = scope.evaluate(output.value);
  if (type.kind !== "any") value = unwrapAt(convertOutput(value, type, isSensitiveOrEphemeral(output)), output.value);
  if (!scope.frame.config.caller && !output.sensitive) unwrapAt(rejectSensitive(value), output.span);
  if (!output.ephemeral) unwrapAt(rejectEphemeral(value, EPHEMERAL_VALUE_NOT_ALLOWED), output.value);
  return applyDeclaredMarks(value, output);
}
