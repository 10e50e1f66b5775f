// Dispatches a call to a special form, a host function, or the rule of a built-in function.
import { EvaluationFailure } from "../../../../runtime/errors/failure.js";
import { createConvertTo } from "../../../../runtime/functions/conversion/index.js";
import { createFunctionNames } from "../../../../runtime/functions/core/call-errors.js";
import { getParameter, type HclFunction } from "../../../../runtime/functions/core/define.js";
import { checkArity, expandArgument } from "../../../../runtime/functions/core/invoke.js";
import { HclError } from "../../../../runtime/support/error.js";
import { Unknown } from "../../../../runtime/values/model.js";
import { isPrimitiveType } from "../../../../runtime/values/types.js";
import { foldConstant } from "../../../evaluate/fold-constant.js";
import * as b from "../../../js/builders.js";
import { decodeTypeConstraint } from "../../../schema/type-constraint.js";
import { createUnknownFunctionFailure } from "../../../signatures/lookup.js";
import type { Call } from "../../../syntax/ast.js";
import { getSpecialForm, type SpecialForm } from "../../../syntax/special-forms.js";
import { createAnyType, NEEDS_HOST_CONVERSION, UNKNOWN, UNKNOWN_OR_MARKED } from "../../../types/static-type.js";
import { withDeclarationType } from "../../../types/unions.js";
import type { Context } from "../../core/context.js";
import type { Demand } from "../../core/demand.js";
import { NO_EXTERNAL_RESOURCES } from "../../core/external-resources.js";
import {
  boxOperand,
  createConstant,
  emitBoxingDescriptor,
  getDescriptorKey,
  type Operand,
} from "../../core/operand.js";
import { emitOperation } from "../../core/operation.js";
import { isReference, lowerExpression } from "../expression.js";
import { emitHoistedValidation, isLoopInvariant, lowerUnvalidated, lowerValidatedHoisted } from "../hoist.js";
import { isArithmeticCall, lowerArithmetic } from "../numbers/arithmetic.js";
import { lowerCan, lowerTry } from "../try.js";
import { lowerHostCall } from "./host-call.js";
import { lowerInvocation, type Callee, type CallSite } from "./invoke.js";
import { getBuiltIn, getFunctionRule, type Intrinsic } from "./rule.js";

/** Has the span of each argument, at which an invalid argument is reported. */
export function getCallSite(node: Call): CallSite {
  return { span: node, operands: node.arguments, expandsLast: node.expandsLast };
}

/** Lowers the arguments of `node`. A reference passed to a primitive parameter is validated later, by its conversion. */
export function lowerArguments(node: Call, context: Context, { signature }: HclFunction): Operand[] {
  return node.arguments.map((argument, index) => {
    const type = getParameter(signature, index)?.type;
    const isExpanded = node.expandsLast && index === node.arguments.length - 1;
    return type && isPrimitiveType(type) && !isExpanded && isReference(argument)
      ? lowerExpression(argument, context)
      : lowerValidatedHoisted(argument, context);
  });
}

/** Returns the specialization of `definition` for `operands` if its rule has one, and else `definition` itself. */
function selectCallee(context: Context, definition: HclFunction, operands: readonly Operand[], node: Call): Callee {
  const { unit } = context;
  const staticTypes = operands.map(({ staticType }) => staticType);
  const specialization = node.expandsLast
    ? undefined
    : getFunctionRule(context, node)!.specialize?.(
        operands.map((operand) => operand.constant),
        staticTypes.some(({ valueFlags }) => valueFlags & UNKNOWN_OR_MARKED) ? undefined : staticTypes,
      );
  if (!specialization) return { definition, expression: unit.importRuntime(definition) };
  const { factory, args } = specialization;
  const key = `specialization ${unit.importRuntime(factory).name} ${JSON.stringify(args.map((arg) => (arg instanceof RegExp ? [`${arg}`] : arg)))}`;
  const emitArgumentLiteral = (arg: (typeof args)[number]): b.JsExpression =>
    Array.isArray(arg) ? b.array(arg.map(b.literal)) : b.literal(arg as never);
  const expression = unit.defineTopLevel(key, `${definition.signature.name}Specialized`, () =>
    unit.callRuntime(factory, ...args.map(emitArgumentLiteral)),
  );
  return { definition: factory(...(args as never[])), expression };
}

function lowerConvert(node: Call, context: Context): Operand {
  const { unit } = context;
  const site = getCallSite(node);
  let type;
  try {
    type = decodeTypeConstraint(node.arguments[1], (defaultNode) => foldConstant(defaultNode, unit));
  } catch (error) {
    if (!(error instanceof HclError)) throw error;
    return context.emitStaticFailure(new EvaluationFailure(error, error.detail), { span: node.arguments[1] });
  }
  const expression = unit.defineTopLevel(`convert ${getDescriptorKey(type)}`, "convertToType", () =>
    unit.callRuntime(createConvertTo, emitBoxingDescriptor(unit, type)),
  );
  return lowerInvocation(
    context,
    { definition: createConvertTo(type), expression },
    [lowerValidatedHoisted(node.arguments[0], context)],
    site,
  );
}

function emitCall(node: Call, context: Context, definition: HclFunction, operands: readonly Operand[]): Operand {
  const { impure, returns } = definition.signature;
  const isArityValid = node.expandsLast || !checkArity(definition.signature, operands.length);
  if (impure === "unknown" && context.environment.isPlan && isArityValid) {
    return createConstant(context.unit, new Unknown(returns as never, { notNull: true }));
  }
  return lowerInvocation(context, selectCallee(context, definition, operands, node), operands, getCallSite(node));
}

/** A callee with only the names that error messages need, so that an intrinsic does not import the function's body. */
export function createNamesOnlyCallee({ unit }: Context, definition: HclFunction): Callee {
  const { name, parameters, rest } = definition.signature;
  const names = [name, ...[...parameters, ...(rest ? [rest] : [])].map((parameter) => parameter.name)];
  const createNames = (): b.JsExpression => unit.callRuntime(createFunctionNames, ...names.map(b.literal));
  return { definition, expression: unit.defineTopLevel(`names ${name}`, `${name}Names`, createNames) };
}

function lowerIntrinsic(
  node: Call,
  context: Context,
  definition: HclFunction,
  intrinsic: Intrinsic,
  demand: Demand,
): Operand {
  const initialOperands = node.arguments.map((argument, index) =>
    lowerUnvalidated(argument, context, intrinsic.getArgumentDemand?.(index, demand)),
  );
  const currentOperands = [...initialOperands];
  const validateArgument = (index: number, inner: Context): Operand => {
    const operand = emitHoistedValidation(
      node.arguments[index],
      inner,
      inner.block.getCachedOperand(currentOperands[index], "temporary") ?? currentOperands[index],
    );
    if (inner === context) currentOperands[index] = operand;
    return operand;
  };
  const genericPath = (inner: Context): Operand => {
    const operands = currentOperands.map((operand, index) => {
      const type = getParameter(definition.signature, index)?.type;
      return type && isPrimitiveType(type)
        ? (inner.block.getCachedOperand(operand, "temporary") ?? operand)
        : validateArgument(index, inner);
    });
    return emitCall(node, inner, definition, operands);
  };
  const isReadOnce = (index: number): boolean =>
    !!initialOperands[index].path && !isLoopInvariant(node.arguments[index], context);
  const site = { ...getCallSite(node), callee: createNamesOnlyCallee(context, definition) };
  return (
    intrinsic.lower(context, initialOperands, site, demand, { validateArgument, isReadOnce, genericPath }) ??
    genericPath(context)
  );
}

/** The expanded argument is evaluated first: if it is unknown, Terraform does not evaluate the others. */
function lowerExpandingCall(node: Call, context: Context, definition: HclFunction): Operand {
  const span = node.arguments.at(-1)!;
  const leadingCall = { ...node, arguments: node.arguments.slice(0, -1), expandsLast: false };
  const last = lowerValidatedHoisted(span, context);
  const application = {
    span,
    staticType: createAnyType(last.staticType.valueFlags | NEEDS_HOST_CONVERSION),
    hint: "expanded",
  };
  const expanded = emitOperation(context, expandArgument, [last, createConstant(context.unit, 0)], application);
  const call = (inner: Context): Operand =>
    emitCall(node, inner, definition, [...lowerArguments(leadingCall, inner, definition), expanded]);
  if (expanded.constant instanceof Unknown) return expanded;
  if (expanded.constant || !(expanded.staticType.valueFlags & UNKNOWN)) return call(context);
  const inner = context.createNested();
  const { expression, staticType } = boxOperand(context.unit, call(inner));
  const result = context.declare("result", expanded.expression);
  context.emitIf(b.isArray(result), [...inner.statements, b.assign(result, expression)]);
  return {
    expression: result,
    staticType: withDeclarationType(createAnyType(staticType.valueFlags | UNKNOWN), staticType, UNKNOWN),
  };
}

const SPECIAL_FORMS: Record<SpecialForm, (node: Call, context: Context, demand: Demand) => Operand> = {
  try: (node, context, demand) => lowerTry(node, context, demand),
  can: (node, context) => lowerCan(node, context),
  convert: lowerConvert,
};

export function lowerCall(node: Call, context: Context, demand: Demand): Operand {
  if (isArithmeticCall(node, context)) return lowerArithmetic(node, context, demand);
  const specialForm = getSpecialForm(node);
  if (specialForm) return SPECIAL_FORMS[specialForm](node, context, demand);
  const { externalResources = NO_EXTERNAL_RESOURCES } = context.environment;
  const host = externalResources.hostFunctions.get(node.name);
  if (host) return lowerHostCall(node, context, host);
  const builtIn = getBuiltIn(context, node);
  if (!builtIn) return context.emitStaticFailure(createUnknownFunctionFailure(node), { span: node });
  const { definition, rule } = builtIn;
  if (rule.lowerCall) return rule.lowerCall(node, context, definition, externalResources);

  if (node.expandsLast && node.arguments.length > 1 && !context.isKnownAndUnmarked(node.arguments.at(-1)!))
    return lowerExpandingCall(node, context, definition);

  const genericPath = (inner: Context): Operand =>
    emitCall(node, inner, definition, lowerArguments(node, inner, definition));
  if (!context.isKnownAndUnmarked(node)) return genericPath(context);
  const fused = (node.expandsLast ? rule.fuseExpanded : rule.fuse)?.(node, context, demand, genericPath);
  if (fused) return fused;
  return rule.intrinsic && !node.expandsLast
    ? lowerIntrinsic(node, context, definition, rule.intrinsic, demand)
    : genericPath(context);
}
