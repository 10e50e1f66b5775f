// Lowers input variables: decoding or conversion, defaults, nullability and marks.
import { EPHEMERAL_VALUE_NOT_ALLOWED } from "../../../runtime/errors/catalogue.js";
import { createVariableDecoder } from "../../../runtime/host/decode-variable.js";
import {
  convertVariable,
  readVariable,
  rejectEphemeral,
  requireConstant,
  throwMissingVariable,
  throwNullVariable,
} from "../../../runtime/module/index.js";
import { ConversionFailure, convert } from "../../../runtime/values/convert.js";
import { applyDefaults, hasDefaults } from "../../../runtime/values/defaults.js";
import type { Type, Value } from "../../../runtime/values/model.js";
import { hasAny, isSameType } from "../../../runtime/values/types.js";
import { EPHEMERAL, isNull, SENSITIVE, unbox, withMarks } from "../../../runtime/values/values.js";
import type { NamedValue } from "../../config/index.js";
import type { TypedVariable } from "../../evaluate/typed-variable.js";
import * as b from "../../js/builders.js";
import { toCamelCase } from "../../js/camel-case.js";
import { emitDiagnosticKind } from "../../js/diagnostic-kind.js";
import type { CompilationUnit } from "../../js/unit.js";
import { inferConvertedType } from "../../types/conversion.js";
import {
  createAnyType,
  inferValueType,
  MARKED,
  NEEDS_HOST_CONVERSION,
  toBoxedType,
  toRuntimeType,
  toStaticType,
  UNKNOWN_OR_MARKED,
  withoutNull,
  withPrecisionFlags,
  type StaticType,
} from "../../types/static-type.js";
import { createUnifiedType, withDeclarationType, withDefiniteMark } from "../../types/unions.js";
import { inferVariableType } from "../../types/variable-type.js";
import type { Context } from "../core/context.js";
import { getDecodedType, getDecoder } from "../core/decoders.js";
import { emitFieldRead } from "../core/input-reads.js";
import {
  createConstant,
  emitBoxingDescriptor,
  emitLiteral,
  getDescriptorKey,
  isConstant,
  type Operand,
} from "../core/operand.js";
import { emitBoxedValue, isSmallConstant, tryEvaluateAtCompileTime } from "../core/operation.js";
import { isTrustedType } from "../core/trusted-input.js";
import { storeNodeValue, type NodeContext } from "./node-context.js";
import { generalizeArgument } from "./varying-arguments.js";

/** Returns `operand` with the marks that the `sensitive` and `ephemeral` arguments of its declaration apply. */
export function applyDeclaredMarks(context: Context, operand: Operand, { sensitive, ephemeral }: NamedValue): Operand {
  const marks = (sensitive ? SENSITIVE : 0) | (ephemeral ? EPHEMERAL : 0);
  if (!marks) return operand;
  const expression = context.callRuntime(withMarks, emitBoxedValue(context, operand), b.literal(marks));
  return {
    expression,
    staticType: withDefiniteMark(
      withDeclarationType(createAnyType(operand.staticType.valueFlags | MARKED), operand.staticType),
    ),
  };
}

/**
 * Returns an operand for `expression`, a `Value` that was converted from `sourceType` to `type`. It is unboxed unless
 * `type` contains `any` or the value may be unknown or marked.
 */
export function createConvertedOperand(
  context: Context,
  expression: b.JsExpression,
  type: Type,
  input: StaticType,
): Operand {
  const { valueFlags } = input;
  const declarationType = inferConvertedType(type, input);
  if (hasAny(type) || valueFlags & UNKNOWN_OR_MARKED)
    return {
      expression,
      staticType: withDeclarationType(createAnyType(valueFlags | NEEDS_HOST_CONVERSION), declarationType),
    };
  const staticType = withDeclarationType(withPrecisionFlags(toStaticType(type), valueFlags), declarationType);
  return { expression: context.callRuntime(unbox, emitBoxingDescriptor(context.unit, type), expression), staticType };
}

/** Returns the variable's default in the representation of `staticType`, with a static type that covers both. */
function emitDefaultValue(context: Context, staticType: StaticType, { type, default: value }: TypedVariable): Operand {
  if (value === undefined) return { expression: context.callRuntime(throwNullVariable), staticType };
  if (staticType.kind !== "any") {
    return { expression: emitLiteral(context.unit, unbox(type, value)), staticType: toStaticType(type) };
  }
  const valueFlags = staticType.valueFlags | toBoxedType(inferValueType(value)).valueFlags;
  return { expression: emitLiteral(context.unit, value), staticType: createAnyType(valueFlags) };
}

function emitVariableConversion(context: Context, input: Operand, { type }: TypedVariable): Operand {
  const inputType = toRuntimeType(input.staticType);
  if (type.kind === "any" || (inputType && isSameType(inputType, type) && !hasDefaults(type))) return input;
  const expression = context.callRuntime(
    convertVariable,
    emitBoxedValue(context, input),
    emitBoxingDescriptor(context.unit, type),
  );
  return createConvertedOperand(context, expression, type, input.staticType);
}

/**
 * Converts `input`, which is a module call's argument and so needs no host decoding. Replaces null with
 * the default if the variable is not nullable.
 */
function emitVariableAssignment(context: Context, input: Operand, variable: TypedVariable): Operand {
  const { declaration, type } = variable;
  const folded = isConstant(input)
    ? tryEvaluateAtCompileTime(context, () => convert(applyDefaults(input.constant, type), type))
    : undefined;
  const value =
    folded === undefined || folded instanceof ConversionFailure || declaration.nullable || !isNull(folded)
      ? folded
      : variable.default;
  if (value !== undefined && !(value instanceof ConversionFailure)) {
    return createConstant(context.unit, value, input.staticType.valueFlags);
  }
  let operand = emitVariableConversion(context, input, variable);
  if (declaration.nullable || !operand.staticType.nullable) return operand;
  if (type.kind === "any")
    operand = { expression: emitBoxedValue(context, operand), staticType: toBoxedType(operand.staticType) };
  const { expression } = context.storeInTemporary(operand, toCamelCase(declaration.name));
  const defaultOperand = emitDefaultValue(context, operand.staticType, variable);
  const test = operand.staticType.kind === "any" ? context.callRuntime(isNull, expression) : b.isNull(expression);
  const declarationType = createUnifiedType([operand.staticType, inferValueType(variable.default ?? null)]);
  const staticType = withDeclarationType(
    withPrecisionFlags(withoutNull(defaultOperand.staticType), operand.staticType.valueFlags),
    declarationType,
  );
  return { expression: b.conditional(test, defaultOperand.expression, expression), staticType };
}

/**
 * Lowers a variable of a child module. `argument` was lowered in the calling module. If `isVarying` is set, the module
 * is not specialized to its value.
 */
export function lowerChildVariable(
  nodeContext: NodeContext,
  variable: TypedVariable,
  argument: Operand | undefined,
  isVarying: boolean,
): void {
  const { context } = nodeContext;
  const { declaration } = variable;
  if (argument && argument.staticType.valueFlags & MARKED && !declaration.ephemeral) {
    argument = context.storeInTemporary(argument, toCamelCase(`${declaration.name}_argument`));
    const check = context.callRuntime(
      rejectEphemeral,
      emitBoxedValue(context, argument),
      emitDiagnosticKind(context.unit, EPHEMERAL_VALUE_NOT_ALLOWED),
    );
    context.emitFallibleCall(toCamelCase(`non_ephemeral_${declaration.name}`), check, { span: declaration.span });
  }
  let operand = argument
    ? emitVariableAssignment(context, argument, variable)
    : createConstant(context.unit, variable.default!);
  if (argument && isVarying) operand = generalizeArgument(operand);
  // Folding a constant could fail at compile time, before the validation rule that explains the error runs.
  const value =
    context.isUnconditional && declaration.validations.length > 0 ? { ...operand, constant: undefined } : operand;
  storeNodeValue(nodeContext, declaration, applyDeclaredMarks(context, value, declaration));
}

/** Returns the decoder of a root variable. For a type with children, it reports every invalid one. */
function getVariableDecoder(unit: CompilationUnit, type: Type, name: string): b.JsExpression {
  const decoder = getDecoder(unit, type, name);
  if (type.kind === "string" || type.kind === "number" || type.kind === "bool" || isTrustedType(unit, type))
    return decoder;
  return unit.defineTopLevel(`variable decoder ${getDescriptorKey(type)}`, toCamelCase(`decode_${name}_variable`), () =>
    unit.callRuntime(createVariableDecoder, decoder, emitBoxingDescriptor(unit, type)),
  );
}

/** Returns an expression for the decoded value that the host supplies for a root variable, or else `defaultValue`. */
function emitInputOrDefault(
  { context, moduleInstance }: NodeContext,
  { declaration: { name, nullable }, type, default: value }: TypedVariable,
  defaultValue: b.JsExpression,
): b.JsExpression {
  const { unit } = context;
  const decoder = getVariableDecoder(unit, type, name);
  // `readVariable` receives the default even if it is not used, so it must be cheap to create.
  if (nullable && value !== undefined && isSmallConstant(value))
    return context.callRuntime(readVariable, moduleInstance, b.literal(name), decoder, defaultValue);

  const variables = b.member(b.member(moduleInstance, "evaluation"), "variables");
  const input = context.declare(toCamelCase(`${name}_input`), emitFieldRead(unit, variables, name, false));
  const decoded = b.call(decoder, input);
  if (value !== undefined)
    return b.conditional(
      nullable ? b.isUndefined(input) : b.binary(input, "==", b.literal(null)),
      defaultValue,
      decoded,
    );
  const supplied = nullable ? decoded : b.conditional(b.isNull(input), defaultValue, decoded);
  return b.conditional(b.isUndefined(input), context.callRuntime(throwMissingVariable), supplied);
}

/** Lowers a root variable whose value the host supplies. The value is decoded eagerly and recursively. */
export function lowerRootVariable(nodeContext: NodeContext, variable: TypedVariable): void {
  const { context, symbols } = nodeContext;
  const { unit } = context;
  const { declaration, type } = variable;
  const { name, address, nullable } = declaration;
  const defaultOperand = emitDefaultValue(context, getDecodedType(type), variable);
  let operand: Operand = {
    expression: emitInputOrDefault(nodeContext, variable, defaultOperand.expression),
    staticType: withDeclarationType(
      nullable ? defaultOperand.staticType : withoutNull(defaultOperand.staticType),
      inferVariableType(variable),
    ),
  };
  if (symbols.config.constants.has(address)) {
    operand = context.storeInTemporary(operand, toCamelCase(name));
    const compileTimeValue = convert(symbols.config.constants.get(address) as Value, type);
    const expected = emitLiteral(unit, compileTimeValue instanceof ConversionFailure ? null : compileTimeValue);
    context.emit(
      b.expressionStatement(context.callRuntime(requireConstant, emitBoxedValue(context, operand), expected)),
    );
  }
  storeNodeValue(nodeContext, declaration, applyDeclaredMarks(context, operand, declaration));
}
