// Lowers a call from its signature. Where the static types of the arguments allow, arity checks, null checks and
// conversions are resolved at compile time and the body is called directly; otherwise `invokeFunction` does them.
import { INVALID_FUNCTION_ARGUMENT } from "../../../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../../../runtime/errors/failure.js";
import { convertListArgument, expandPrimitives, expandValues } from "../../../../runtime/functions/core/arguments.js";
import {
  getParameter,
  type HclFunction,
  type Parameter,
  type Signature,
} from "../../../../runtime/functions/core/define.js";
import {
  checkArity,
  getResultType,
  invokeExpanded,
  invokeFunction,
  prepareArgument,
  prepareConstantArgument,
  toParameterValue,
} from "../../../../runtime/functions/core/invoke.js";
import { createNullArgumentFailure } from "../../../../runtime/operations/coerce.js";
import { applyCountPrecision } from "../../../../runtime/values/boxing-descriptor.js";
import { ConversionFailure, convert } from "../../../../runtime/values/convert.js";
import type { Type, Value } from "../../../../runtime/values/model.js";
import { hasAny, isPrimitiveType, isSameType } from "../../../../runtime/values/types.js";
import { isNull, unbox } from "../../../../runtime/values/values.js";
import type { Span } from "../../../diagnostics/source-file.js";
import * as b from "../../../js/builders.js";
import { inferCallType } from "../../../types/call-results.js";
import { returnsCountPrecision } from "../../../types/precision.js";
import {
  combineValueFlags,
  COUNT,
  createAnyType,
  getChildTypes,
  isMappingType,
  isSequenceType,
  LOW_PRECISION,
  LOW_PRECISION_FRACTION,
  MARKED,
  NEEDS_HOST_CONVERSION,
  toBoxedType,
  toRuntimeType,
  toStaticType,
  UNKNOWN_OR_MARKED,
  withPrecisionFlags,
  type StaticType,
} from "../../../types/static-type.js";
import { coerceArgument, CONVERSIONS } from "../../core/coerce.js";
import type { Context } from "../../core/context.js";
import type { ErrorLocation } from "../../core/failure-handler.js";
import { emitDeepValidation } from "../../core/input.js";
import { boxOperand, createConstant, emitBoxingDescriptor, isConstant, type Operand } from "../../core/operand.js";
import {
  emitBoxedValue,
  foldOperation,
  getStaticValues,
  reportStaticTypeError,
  tryEvaluateAtCompileTime,
} from "../../core/operation.js";
import { getFunctionRule } from "./rule.js";

/** A function's definition, and the expression that refers to it in generated code. */
export type Callee = NonNullable<ErrorLocation["callee"]>;

export interface CallSite {
  readonly span: Span;
  /** The spans of the arguments. */
  readonly operands: readonly Span[];
  readonly expandsLast?: boolean;
}

/** Whether `staticType` already has the unboxed representation of the collection `type`, and needs no conversion. */
function hasRepresentationOf(staticType: StaticType, type: Type): boolean {
  if (staticType.nullable) return false;
  const isSameKind =
    type.kind === "list"
      ? isSequenceType(staticType)
      : type.kind === "map"
        ? isMappingType(staticType)
        : staticType.kind === type.kind;
  if (!isSameKind || !("element" in type)) return false;
  return getChildTypes(staticType).every((childType) => {
    const runtimeType = toRuntimeType(childType);
    return runtimeType !== undefined && isSameType(runtimeType, type.element);
  });
}

function emitArgumentConversion(
  context: Context,
  argument: Operand,
  parameter: Parameter,
  index: number,
  site: ErrorLocation,
): b.JsExpression {
  const { type, nullable } = parameter;
  const { definition, expression: callee } = site.callee!;
  const createGenericConversion = (value: b.JsExpression): b.JsExpression =>
    context.callRuntime(toParameterValue, callee, b.literal(index), value);
  if (isConstant(argument) && type.kind !== "any") {
    const value = tryEvaluateAtCompileTime(context, () => toParameterValue(definition, index, argument.constant));
    if (value instanceof EvaluationFailure) return context.emitStaticFailure(value, site).expression;
    if (value !== undefined && typeof value !== "object") return b.literal(value);
  }
  if (isPrimitiveType(type) && !nullable) return coerceArgument(context, argument, type.kind, index, site).expression;

  const operand = emitDeepValidation(context, argument);
  const needsNoNullCheck = nullable || !operand.staticType.nullable;
  const takesBoxedValue = type.kind === "any" || ("element" in type && type.element.kind === "any");
  const needsNoConversion = takesBoxedValue
    ? type.kind === "any" || type.kind === operand.staticType.kind
    : !hasAny(type) && hasRepresentationOf({ ...operand.staticType, nullable: false }, type);
  if (!needsNoConversion) {
    const value = emitBoxedValue(context, operand);
    if (type.kind !== "list" || !isPrimitiveType(type.element) || nullable)
      return context.emitFallibleCall(parameter.name, createGenericConversion(value), site);
    const conversion = context.unit.importRuntime(CONVERSIONS[type.element.kind][0]);
    const element = emitBoxingDescriptor(context.unit, type.element);
    return context.emitFallibleCall(
      parameter.name,
      context.callRuntime(convertListArgument, conversion, element, b.literal(index), value),
      site,
    );
  }
  if (needsNoNullCheck)
    return takesBoxedValue && !parameter.acceptsUnboxed
      ? boxOperand(context.unit, operand).expression
      : operand.expression;
  const checked = context.getOrEmit(operand, "argument null check", () => {
    const { expression, staticType, constant } = context.storeInTemporary(operand, parameter.name);
    const isUnboxed = staticType.kind !== "any" || !(staticType.valueFlags & NEEDS_HOST_CONVERSION);
    context.emitFailureIf(
      isUnboxed ? b.isNull(expression) : context.callRuntime(isNull, expression),
      context.callRuntime(createNullArgumentFailure, b.literal(index)),
      site,
    );
    return { expression, staticType: { ...staticType, nullable: false }, constant };
  });
  return takesBoxedValue ? boxOperand(context.unit, checked).expression : checked.expression;
}

/** Applies the parameter's `prepare` to `expression`, the converted `argument`. */
function emitPreparation(
  context: Context,
  argument: Operand,
  expression: b.JsExpression,
  index: number,
  site: ErrorLocation,
): b.JsExpression {
  const { definition, expression: callee } = site.callee!;
  const parameter = getParameter(definition.signature, index)!;
  if (!parameter.prepare) return expression;
  const prepareCall = context.callRuntime(prepareArgument, callee, b.literal(index), expression);
  const isPreparedStatically =
    expression.type === "Literal" &&
    expression.value !== null &&
    isConstant(argument) &&
    !(
      (tryEvaluateAtCompileTime(context, () => prepareArgument(definition, index, expression.value as Value)) ??
        new EvaluationFailure(INVALID_FUNCTION_ARGUMENT, "")) instanceof EvaluationFailure
    );
  if (!isPreparedStatically) return context.emitFallibleCall(parameter.name, prepareCall, site);
  return context.unit.defineTopLevel(
    `prepared ${(callee as b.Identifier).name} ${index} ${JSON.stringify(expression.raw ?? expression.value)}`,
    parameter.name,
    () => context.callRuntime(prepareConstantArgument, callee, b.literal(index), expression),
  );
}

/** The type of every successful result, if `signature` and the static types of `operands` determine it. */
function inferResultType(context: Context, signature: Signature, operands?: readonly Operand[]): Type | undefined {
  const { returns } = signature;
  if (typeof returns !== "function") return hasAny(returns) ? undefined : returns;
  const placeholders = signature.inferable && operands ? getStaticValues(operands) : undefined;
  const type = tryEvaluateAtCompileTime(context, () => {
    const converted = placeholders?.map((placeholder, index) =>
      convert(placeholder, getParameter(signature, index)!.type),
    );
    return converted &&
      converted.every(
        (value, index) =>
          !(value instanceof ConversionFailure) && (!isNull(value) || getParameter(signature, index)!.nullable),
      )
      ? getResultType(signature, converted as Value[])
      : undefined;
  });
  return type && !(type instanceof EvaluationFailure) && !hasAny(type) ? type : undefined;
}

/** The value flags for the numbers that the function itself produces. */
function getPrecisionFlags(signature: Signature, argumentCount: number): number {
  if (signature.resultPrecision === "float64") return LOW_PRECISION | LOW_PRECISION_FRACTION;
  return returnsCountPrecision(signature, argumentCount) ? LOW_PRECISION : 0;
}

/** Whether `...` supplies exactly the rest parameter, which needs at most a primitive conversion. */
function canExpandInline({ parameters, rest, restLimit }: Signature, count: number): boolean {
  if (!rest || rest.prepare || restLimit !== undefined || count !== parameters.length + 1) return false;
  return rest.type.kind === "any" || (isPrimitiveType(rest.type) && !rest.nullable);
}

function emitExpandedArguments(
  context: Context,
  argument: Operand,
  index: number,
  site: ErrorLocation,
): b.JsExpression {
  const { name, type, nullable = false } = site.callee!.definition.signature.rest!;
  const last = [b.literal(index), emitBoxedValue(context, argument)];
  const expression = isPrimitiveType(type)
    ? context.callRuntime(
        expandPrimitives,
        context.unit.importRuntime(CONVERSIONS[type.kind][0]),
        ...last,
        b.literal(type.kind),
      )
    : context.callRuntime(expandValues, b.literal(nullable), ...last);
  return context.emitFallibleCall(name, expression, site);
}

function emitDirectCall(
  context: Context,
  operands: readonly Operand[],
  site: ErrorLocation & CallSite,
  valueFlags: number,
): Operand {
  const { definition, expression: callee } = site.callee!;
  const { signature } = definition;
  const expandedIndex = site.expandsLast ? operands.length - 1 : undefined;
  // As in Terraform, an argument that does not convert is reported before one whose contents are invalid.
  const expressions = operands
    .map((operand, index) =>
      index === expandedIndex
        ? emitExpandedArguments(context, operand, index, site)
        : emitArgumentConversion(context, operand, getParameter(signature, index)!, index, site),
    )
    .map((converted, index) => emitPreparation(context, operands[index], converted, index, site));
  if (signature.rest && !site.expandsLast) expressions.push(b.array(expressions.splice(signature.parameters.length)));
  const call = b.withLocation(site.span, b.call(callee, ...expressions));
  const hint = `${signature.name.replace(/.*::/, "")}Result`;
  const expression = !signature.infallible
    ? context.emitFallibleCall(hint, call, site)
    : signature.impure
      ? context.declare(hint, call)
      : call;

  const type = inferResultType(context, signature, site.expandsLast ? undefined : operands);
  const nullable = signature.nullable ?? false;
  if (!type) return { expression, staticType: createAnyType(valueFlags | NEEDS_HOST_CONVERSION, undefined, nullable) };
  const staticType =
    signature.returnsCount && type.kind === "number"
      ? COUNT
      : withPrecisionFlags({ ...toStaticType(type), nullable }, valueFlags);
  const isUnboxed = typeof signature.returns !== "function" || (isPrimitiveType(type) && !nullable);
  return {
    expression: isUnboxed
      ? expression
      : context.callRuntime(unbox, emitBoxingDescriptor(context.unit, type), expression),
    staticType,
  };
}

function emitGenericCall(
  context: Context,
  operands: readonly Operand[],
  site: ErrorLocation & CallSite,
  valueFlags: number,
): Operand {
  const { definition, expression: callee } = site.callee!;
  const values = operands.map((operand) => emitBoxedValue(context, operand));
  const last = site.expandsLast ? values.splice(-1) : [];
  const expression = context.emitFallibleCall(
    "result",
    context.callRuntime(site.expandsLast ? invokeExpanded : invokeFunction, callee, b.array(values), ...last),
    site,
  );
  const { returns, nullable = false } = definition.signature;
  const staticType =
    typeof returns === "function" || hasAny(returns)
      ? undefined
      : withPrecisionFlags({ ...toStaticType(returns), nullable }, valueFlags);
  if (staticType && isPrimitiveType(returns as Type) && !nullable && !(valueFlags & UNKNOWN_OR_MARKED))
    return { expression, staticType };
  return {
    expression,
    staticType: createAnyType(valueFlags | NEEDS_HOST_CONVERSION, staticType && [staticType], nullable),
  };
}

/** Lowers a call of `callee` on lowered `operands`, and folds it if it is pure and they are constant. */
export function lowerInvocation(
  context: Context,
  callee: Callee,
  operands: readonly Operand[],
  callSite: CallSite,
): Operand {
  const { definition } = callee;
  const { signature } = definition;
  const site = { ...callSite, callee };
  const arityFailure = callSite.expandsLast ? undefined : checkArity(signature, operands.length);
  if (arityFailure) return context.emitStaticFailure(arityFailure, site);

  const precision = getPrecisionFlags(signature, operands.length);
  const needsCountPrecision = precision === LOW_PRECISION && context.unit.tracksCountPrecision;
  const run = (values: Value[]): Value | EvaluationFailure => runFunction(definition, values, callSite.expandsLast);
  const isPure = !signature.impure && !signature.addsMarks;
  const folded = isPure && !needsCountPrecision ? foldOperation(context, run, operands, site) : undefined;
  if (folded)
    return isConstant(folded) && precision
      ? createConstant(context.unit, folded.constant, precision | folded.staticType.valueFlags)
      : folded;
  if (isPure && !operands.every(isConstant)) reportStaticTypeError(context, run, operands, site);

  const argumentFlags = combineValueFlags(
    operands.map(({ staticType }) => (staticType.kind === "input" ? staticType : toBoxedType(staticType))),
  );
  const valueFlags = argumentFlags | precision | (signature.addsMarks ? MARKED : 0);
  const { expression, staticType: resultType } =
    valueFlags & UNKNOWN_OR_MARKED || (callSite.expandsLast && !canExpandInline(signature, operands.length))
      ? emitGenericCall(context, operands, site, valueFlags)
      : emitDirectCall(context, operands, site, valueFlags);
  const rule = getFunctionRule(context, signature) ?? {};
  const result = { expression, staticType: inferCallType(signature, rule, resultType, operands, callSite.expandsLast) };
  if (!needsCountPrecision) return result;
  const widenedType =
    result.staticType.kind === "number"
      ? { ...result.staticType, isCount: false, maxMagnitude: undefined }
      : result.staticType;
  return {
    expression: context.callRuntime(applyCountPrecision, result.expression),
    staticType: { ...widenedType, valueFlags: widenedType.valueFlags | NEEDS_HOST_CONVERSION },
  };
}

function runFunction(definition: HclFunction, values: Value[], expandsLast = false): Value | EvaluationFailure {
  return expandsLast
    ? invokeExpanded(definition, values.slice(0, -1), values.at(-1)!)
    : invokeFunction(definition, values);
}
