// Lowers a template to a function of its variables, which returns the result or an `EvaluationFailure`.
import { INVALID_TEMPLATE_RESULT } from "../../../../runtime/errors/catalogue.js";
import {
  createTemplateError,
  createTemplateFailure,
  templatefile,
  templatestring,
} from "../../../../runtime/functions/file/template.js";
import { consumeBudget } from "../../../../runtime/support/budget.js";
import { isNull } from "../../../../runtime/values/values.js";
import { createNullTemplateFailure, type ParsedTemplate } from "../../../evaluate/template-functions.js";
import * as b from "../../../js/builders.js";
import type { CompilationUnit } from "../../../js/unit.js";
import type { Expression } from "../../../syntax/ast.js";
import { createAnyType, UNKNOWN_OR_MARKED, type StaticType } from "../../../types/static-type.js";
import { coerceOperand } from "../../core/coerce.js";
import { Context } from "../../core/context.js";
import type { ExternalResources } from "../../core/external-resources.js";
import { FailureHandler } from "../../core/failure-handler.js";
import { boxOperand, type Operand } from "../../core/operand.js";
import { emitFailure } from "../../expressions/calls/throwing-call.js";
import { lowerValue } from "../../expressions/expression.js";

export interface TemplateEnvironment {
  /** Has `enclosingTemplateFunction` set. */
  readonly externalResources: ExternalResources;
  readonly isPlan: boolean;
}

export interface TemplateFunction {
  readonly expression: b.Identifier;
  readonly staticType: StaticType;
  readonly canFail: boolean;
}

function lowerResult(node: Expression, context: Context, { enclosingTemplateFunction }: ExternalResources): Operand {
  const value = lowerValue(node, context);
  if (enclosingTemplateFunction === "templatestring")
    return coerceOperand(context, value, "string", INVALID_TEMPLATE_RESULT, node);
  if (!value.staticType.nullable) return value;
  const temporary = context.storeInTemporary(value);
  context.emitFailureIf(
    context.callRuntime(isNull, temporary.expression),
    emitFailure(context.unit, createNullTemplateFailure()),
    {
      span: node,
    },
  );
  return { expression: temporary.expression, staticType: { ...temporary.staticType, nullable: false } };
}

interface TemplateCallConvention {
  readonly getVariableType: (name: string) => StaticType;
  /** The function takes the location of the call as a second parameter, and throws instead of returning a failure. */
  readonly throws?: boolean;
  /** The function returns a boxed `Value`. */
  readonly boxesResult?: boolean;
}

export function defineTemplateFunction(
  unit: CompilationUnit,
  template: ParsedTemplate,
  environment: TemplateEnvironment,
  convention: TemplateCallConvention,
): TemplateFunction {
  const { node, variableNames } = template;
  const { externalResources } = environment;
  const [variables, callLocation] = [b.variable("variables"), b.variable("callLocation")];
  const getCallee = (): b.JsExpression =>
    unit.importRuntime(externalResources.enclosingTemplateFunction === "templatefile" ? templatefile : templatestring);
  const handler = new FailureHandler(
    (error) => [
      convention.throws
        ? b.throwStatement(unit.callRuntime(createTemplateError, error(), getCallee(), callLocation))
        : b.returnStatement(unit.callRuntime(createTemplateFailure, error())),
    ],
    true,
  );
  const operands = new Map<string, Operand>();
  const context = new Context(unit, {
    ...environment,
    mayBeUnknownOrMarked: ({ name }) => ((operands.get(name)?.staticType.valueFlags ?? 0) & UNKNOWN_OR_MARKED) !== 0,
    resolve: ({ name }) => ({ operand: operands.get(name)!, consumedStepCount: 0 }),
  }).with({ handler, isUnconditional: false });
  // The caller has verified that each name is an own property of `variables`.
  for (const name of variableNames)
    operands.set(name, {
      expression: context.declare(name, b.member(variables, name)),
      staticType: convention.getVariableType(name),
    });

  const cost = Math.floor(context.analyze(node).cost);
  if (cost > 1) context.emit(b.expressionStatement(context.callRuntime(consumeBudget, b.literal(cost))));
  const result = lowerResult(node, context, externalResources);
  const body = [
    ...context.statements,
    b.withLocation(node, b.returnStatement((convention.boxesResult ? boxOperand(unit, result) : result).expression)),
  ];
  const parameters = convention.throws ? [variables, callLocation] : [variables];
  const expression = unit.defineTopLevel(body, "render", (name) => b.functionDeclaration(name, parameters, body));
  return { expression, staticType: result.staticType, canFail: handler.useCount > 0 };
}

/** Returns an expression for a `Template` that accepts variables of any type with `valueFlags`. */
export function defineGenericTemplate(
  unit: CompilationUnit,
  template: ParsedTemplate,
  environment: TemplateEnvironment,
  valueFlags: number,
): { expression: b.JsExpression; staticType: StaticType } {
  const { expression, staticType } = defineTemplateFunction(unit, template, environment, {
    getVariableType: () => createAnyType(valueFlags),
    boxesResult: true,
  });
  return {
    expression: b.object(Object.entries({ names: b.array(template.variableNames.map(b.literal)), render: expression })),
    staticType,
  };
}
