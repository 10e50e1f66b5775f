// Compiles one expression, and defines the entry points that the `.hcl` and `.tftpl` frontends share with it.
import { attachLocation } from "../../runtime/errors/attach-location.js";
import { createLimitError } from "../../runtime/support/budget.js";
import { runIsolated } from "../../runtime/support/evaluation-state.js";
import type { Type } from "../../runtime/values/model.js";
import { Context } from "../codegen/core/context.js";
import { createEntryBody, lowerUnit } from "../codegen/core/entry-point.js";
import type { ExternalResources } from "../codegen/core/external-resources.js";
import type { Operand } from "../codegen/core/operand.js";
import { lowerValue } from "../codegen/expressions/expression.js";
import { createExternalResources } from "../codegen/external/resources.js";
import type { Compiled, ExpressionProgram } from "../codegen/programs.js";
import { getLocation, SourceFile } from "../diagnostics/source-file.js";
import { declareExpression } from "../dts/expressions.js";
import { parseConstraint } from "../evaluate/fold-constant.js";
import * as b from "../js/builders.js";
import { emitModule } from "../js/module.js";
import type { CompilationUnit } from "../js/unit.js";
import { getOptionEntries, resolveLimits, type ExpressionOptions, type FileOptions } from "../options/options.js";
import type { FunctionRegistry } from "../signatures/registry.js";
import type { Expression } from "../syntax/ast.js";
import { estimateCodeSize } from "../syntax/code-size.js";
import { parseExpression } from "../syntax/index.js";
import type { StaticType } from "../types/static-type.js";
import { createValidator, validateExpression, type Lookup } from "../validate/expression.js";
import { runWithErrorChecks } from "./independent-errors.js";
import { createScopeEnvironment } from "./scope-environment.js";

export function parseTypesOption(unit: CompilationUnit, { types }: ExpressionOptions): Map<string, Type> {
  return new Map(getOptionEntries("types", types).map(([name, text]) => [name, parseConstraint(name, text, unit)]));
}

/** Defines `(scope) => value` for an expression. */
export function defineExpression(
  unit: CompilationUnit,
  hint: string,
  node: Expression,
  types: ReadonlyMap<string, Type>,
  externalResources?: ExternalResources,
): { name: b.Identifier; result: StaticType } {
  const scope = b.variable("scope");
  const context = new Context(unit, { ...createScopeEnvironment(scope, types), externalResources });
  const lowerResult = (): Operand => {
    const result = lowerValue(node, context, "hostResult");
    validateExpression(node, types, unit);
    return result;
  };
  return runWithErrorChecks(
    () => defineEntryPoint(context, hint, node, scope, lowerResult),
    [() => checkExpression(context, node, types)],
  );
}

/** Throws every error that evaluating `node` reports when each root in `types` is an unknown of its type. */
export function checkExpression(
  { unit, environment }: Context,
  node: Expression,
  types: ReadonlyMap<string, Type>,
  lookup?: Lookup,
): void {
  const isHostFunction = (name: string): boolean => environment.externalResources?.hostFunctions.has(name) ?? false;
  createValidator(types, unit, isHostFunction)(node, lookup);
}

/** Defines a function of `parameter` that returns the operand that `lowerResult` lowers into `context`. */
export function defineEntryPoint(
  context: Context,
  hint: string,
  node: Expression,
  parameter: b.Identifier,
  lowerResult: () => Operand,
): { name: b.Identifier; result: StaticType } {
  const { unit } = context;
  try {
    if (estimateCodeSize(node) > unit.limits.codeSize) throw createLimitError("codeSize", unit.limits);
    const { expression, staticType } = lowerResult();
    const body = createEntryBody(unit, node, parameter, [
      ...context.statements,
      b.withLocation(node, b.returnStatement(expression)),
    ]);
    return {
      name: unit.defineTopLevel(node, hint, (name) => b.functionDeclaration(name, [parameter], body)),
      result: staticType,
    };
  } catch (error) {
    throw attachLocation(error, getLocation(node));
  }
}

/** Returns the base name of `filename` in camel case, as a name for the generated function. */
export function getFileNameHint(filename: string): string | undefined {
  return /([^/\\.]+)[^/\\]*$/.exec(filename)?.[1].replace(/-(\w)/g, (_, first: string) => first.toUpperCase());
}

export function createExpressionProgram(
  builtIns: FunctionRegistry,
  text: string,
  options: ExpressionOptions & FileOptions,
): ExpressionProgram {
  const limits = resolveLimits(options);
  const file = new SourceFile(options.filename ?? "<expression>", text);
  const node = parseExpression(file, limits);
  const hint = getFileNameHint(options.filename ?? "") ?? "evaluate";
  return lowerUnit({ limits, builtIns, trustInput: options.trustInput }, (unit) => {
    const types = parseTypesOption(unit, options);
    const { name, result } = defineExpression(unit, hint, node, types, createExternalResources(options));
    return { unit, exports: new Map([["default", name]]), files: [file], node, types, result };
  });
}

export function compileExpression(builtIns: FunctionRegistry, text: string, options: ExpressionOptions = {}): Compiled {
  return runIsolated(() => {
    const program = createExpressionProgram(builtIns, text, options);
    return { ...emitModule(program), declaration: declareExpression(program) };
  });
}
