// Lowers the calls that the translation of a configuration file introduces: body operations and `function` blocks.
import * as runtime from "../../../runtime/functions/config.js";
import { withBody, type HclFunction } from "../../../runtime/functions/core/define.js";
import type { Value } from "../../../runtime/values/model.js";
import { anyType, isPrimitiveType } from "../../../runtime/values/types.js";
import type { Context } from "../../codegen/core/context.js";
import { FailureHandler } from "../../codegen/core/failure-handler.js";
import {
  boxOperand,
  createConstant,
  emitBoxingDescriptor,
  emitLiteral,
  getDescriptorKey,
  type Operand,
} from "../../codegen/core/operand.js";
import { getCallSite, lowerArguments } from "../../codegen/expressions/calls/call.js";
import { lowerInvocation } from "../../codegen/expressions/calls/invoke.js";
import { lowerValue } from "../../codegen/expressions/expression.js";
import * as b from "../../js/builders.js";
import { toCamelCase } from "../../js/camel-case.js";
import type { CompilationUnit } from "../../js/unit.js";
import type { Call } from "../../syntax/ast.js";
import { withResultDeclaration } from "../../types/call-results.js";
import {
  createAnyType,
  createCollectionType,
  getOwnFlags,
  isMappingType,
  isSequenceType,
  LOW_PRECISION,
  LOW_PRECISION_FRACTION,
  NEEDS_HOST_CONVERSION,
  withPrecisionFlags,
  type StaticType,
} from "../../types/static-type.js";
import { createUnionType, getChildType, withDeclarationType } from "../../types/unions.js";
import { getFunctionHeader, getParameterNames } from "./functions.js";
import type { BodyOperation, Definition } from "./model.js";

const FACTORIES = {
  argument: runtime.createArgumentConverter,
  collection: runtime.createCollectionCheck,
  label: runtime.createLabelConverter,
  blocks: runtime.createBlockCollector,
};

const unitsWithRuntime = new WeakSet<CompilationUnit>();

/** Makes the runtime of configuration files importable. Folding a file read lowers operations in units of its own. */
export function addConfigRuntime(unit: CompilationUnit): void {
  if (!unitsWithRuntime.has(unit)) unit.addRuntimeModule("functions/config", runtime);
  unitsWithRuntime.add(unit);
}

/** Whether `operation` returns its first operand unchanged, given that operand's type. */
function isIdentity(operation: BodyOperation, [{ staticType }, ...others]: readonly Operand[]): boolean {
  if (staticType.nullable) return false;
  if (operation.kind === "argument")
    return isPrimitiveType(operation.args[2]) && staticType.kind === operation.args[2].kind;
  if (operation.kind === "label") return staticType.kind === "string";
  if (operation.kind === "collection") return isSequenceType(staticType) || isMappingType(staticType);
  if (operation.kind !== "blocks") return false;
  const [, layout, minItems, maxItems] = operation.args;
  return layout === "list" && minItems + maxItems + others.length === 0 && isSequenceType(staticType);
}

function inferBlocksType(layout: runtime.BlockLayout, labelCount: number, groups: readonly Operand[]): StaticType {
  const element = createUnionType(groups.map(({ staticType }) => getChildType(staticType)));
  const body = labelCount > 0 ? getChildType(element, labelCount) : element;
  let staticType = layout === "list" || layout === "tree" ? createCollectionType("array", body) : body;
  for (let index = 0; index < labelCount; index++) staticType = createCollectionType("record", staticType);
  return staticType;
}

export function lowerOperation(node: Call, context: Context, operation: BodyOperation): Operand {
  const { unit } = context;
  if (operation.kind === "constant") return createConstant(unit, operation.value);
  const operands = node.arguments.map((argument) => lowerValue(argument, context));
  if (isIdentity(operation, operands)) return operands[0];
  const { kind, args, definition } = operation;
  addConfigRuntime(unit);
  const key = JSON.stringify([kind, ...args.map((arg) => (typeof arg === "object" ? getDescriptorKey(arg) : arg))]);
  const hint = kind === "argument" ? `convert_${args[1]}` : kind === "blocks" ? `collect_${args[0]}` : `check_${kind}`;
  const expression = unit.defineTopLevel(key, toCamelCase(hint), () =>
    unit.callRuntime(
      FACTORIES[kind],
      ...args.map((arg) => (typeof arg === "object" ? emitBoxingDescriptor(unit, arg) : b.literal(arg))),
    ),
  );
  const result = lowerInvocation(context, { definition, expression }, operands, getCallSite(node));
  if (result.constant !== undefined || kind === "argument" || kind === "label") return result;
  const declared =
    operation.kind === "blocks"
      ? inferBlocksType(operation.args[1], operation.labelCount, operands)
      : operands[0].staticType;
  const ownFlags = operands.reduce((flags, { staticType }) => flags | getOwnFlags(staticType), 0);
  return { ...result, staticType: withDeclarationType(result.staticType, declared, ownFlags) };
}

const ANY_PRECISION = LOW_PRECISION | LOW_PRECISION_FRACTION;
/** The caller rejects null, and moves marks from the arguments to the result. */
const PARAMETER_TYPE = createAnyType(NEEDS_HOST_CONVERSION | ANY_PRECISION, undefined, false);

/**
 * Emits the `function` blocks that one entry point calls. Each is a closure in that entry point, because it may read
 * the scope, the variables and the locals.
 */
export class FunctionEmitter {
  readonly #functions = new Map<Definition, { name: b.Identifier; resultType?: StaticType }>();

  /** `context` is at the top level of the entry point, and binds the values that have been emitted. */
  constructor(public context: Context) {}

  #emitFunction(definition: Definition, name: b.Identifier): StaticType {
    const { context } = this;
    const handler = new FailureHandler((createError) => [b.returnStatement(createError())], true);
    let inner = context.createNested({ handler });
    const parameters = getParameterNames(definition).map((parameterName) => {
      const expression = b.variable(parameterName);
      inner = inner.bind(parameterName, { expression, staticType: PARAMETER_TYPE });
      return expression;
    });
    const result = lowerValue(definition.node, inner);
    const { expression } = boxOperand(context.unit, result);
    const closure = b.arrow(parameters, [
      ...inner.statements,
      b.withLocation(definition.node, b.returnStatement(expression)),
    ]);
    const header = getFunctionHeader(definition).map((value) => emitLiteral(context.unit, value as Value));
    context.emit(
      b.assign(
        name,
        b.withLocation(definition.span, context.callRuntime(runtime.defineUserFunction, ...header, closure)),
      ),
    );
    return result.staticType;
  }

  /** `stub` has the signature of the function `definition`. */
  lowerCall(node: Call, context: Context, definition: Definition, stub: HclFunction): Operand {
    let emitted = this.#functions.get(definition);
    if (!emitted) {
      // The name is declared first, for the recursive calls in the body.
      this.#functions.set(definition, (emitted = { name: this.context.declare(definition.signature!.name) }));
      emitted.resultType = this.#emitFunction(definition, emitted.name);
    }
    const callee = {
      definition: withBody({ ...stub.signature, returns: anyType }, () => null),
      expression: emitted.name,
    };
    const result = lowerInvocation(context, callee, lowerArguments(node, context, stub), getCallSite(node));
    const staticType = withPrecisionFlags(result.staticType, ANY_PRECISION);
    return { ...result, staticType: withResultDeclaration(staticType, emitted.resultType) };
  }
}
