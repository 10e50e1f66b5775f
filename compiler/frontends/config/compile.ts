// Compiles a configuration file. Each top-level argument becomes an exported function `(scope) => value`, and the entire
// body the default export.
import * as runtime from "../../../runtime/functions/config.js";
import { createLimitError } from "../../../runtime/support/budget.js";
import { runIsolated } from "../../../runtime/support/evaluation-state.js";
import { Context, type Environment } from "../../codegen/core/context.js";
import { lowerUnit, recordSourceLength } from "../../codegen/core/entry-point.js";
import type { ExternalResources } from "../../codegen/core/external-resources.js";
import { FailureHandler } from "../../codegen/core/failure-handler.js";
import type { Operand } from "../../codegen/core/operand.js";
import type { FunctionRule } from "../../codegen/expressions/calls/rule.js";
import { lowerValue } from "../../codegen/expressions/expression.js";
import { createExternalResources } from "../../codegen/external/resources.js";
import type { Compiled, DefinitionsProgram, NamedExpression } from "../../codegen/programs.js";
import { DiagnosticList } from "../../diagnostics/diagnostic-list.js";
import { createThenExportError } from "../../diagnostics/messages/sources.js";
import { SourceFile, type Span } from "../../diagnostics/source-file.js";
import { declareDefinitions } from "../../dts/expressions.js";
import { createVariablesType } from "../../evaluate/typed-variable.js";
import * as b from "../../js/builders.js";
import { emitModule } from "../../js/module.js";
import type { CompilationUnit } from "../../js/unit.js";
import { checkObject } from "../../options/options.js";
import type { FunctionRegistry } from "../../signatures/registry.js";
import type { Expression } from "../../syntax/ast.js";
import { estimateCodeSize } from "../../syntax/code-size.js";
import { createObjectType, type StaticType } from "../../types/static-type.js";
import { getChildType } from "../../types/unions.js";
import { validateExpression } from "../../validate/expression.js";
import { defineEntryPoint } from "../expression.js";
import { runWithErrorChecks } from "../independent-errors.js";
import { createScopeEnvironment } from "../scope-environment.js";
import { checkExpressions, createVariableLookup, throwStaticErrors } from "./check.js";
import { findRequirements, scheduleValues, type Requirements } from "./dependencies.js";
import { foldConfigFileReads } from "./fold-files.js";
import { addConfigFunctions } from "./functions.js";
import { loadConfig, type ConfigOptions } from "./load.js";
import { addConfigRuntime, FunctionEmitter, lowerOperation } from "./lower-calls.js";
import { emitValidations } from "./lower-validations.js";
import { UNDECODED_VARIABLES_TYPE, withVariables } from "./lower-variables.js";
import type { Config, Definition } from "./model.js";
import { getSchemaType } from "./schema-type.js";

/** The emitter of each entry point, by its environment. */
const functionEmitters = new WeakMap<Environment, FunctionEmitter>();

function createRule(config: Config, name: string): FunctionRule {
  const operation = config.operations.get(name);
  return {
    lowerCall: (node, context, stub) =>
      operation
        ? lowerOperation(node, context, operation)
        : functionEmitters.get(context.environment)!.lowerCall(node, context, config.definitions.get(name)!, stub),
  };
}

/** Extends `outer` to suggest `locals` if the scope lacks a name that is an argument of the file. */
function withArgumentHints(outer: Environment, config: Config): Environment {
  return {
    ...outer,
    resolve(root, steps, context) {
      if (!config.arguments.has(root.name)) return outer.resolve(root, steps, context);
      const createStatements = (): b.Statement[] => {
        const failure = context.callRuntime(runtime.createArgumentReferenceFailure, b.literal(root.name));
        return context.createFailureStatements(failure, { span: root });
      };
      return outer.resolve(root, steps, context.with({ handler: new FailureHandler(createStatements, false) }));
    },
  };
}

function createEnvironment(config: Config, scope: b.Identifier, externalResources: ExternalResources): Environment {
  const { types, variables } = config;
  const rootTypes = variables.size > 0 ? new Map(types).set("var", UNDECODED_VARIABLES_TYPE) : types;
  const environment = withArgumentHints({ ...createScopeEnvironment(scope, rootTypes), externalResources }, config);
  return variables.size > 0 ? withVariables(environment, variables) : environment;
}

/** Lowers the validation rules and the values that `node` requires, and then `node`. */
function lowerWithRequirements(
  config: Config,
  node: Expression,
  requirements: Requirements,
  context: Context,
): Operand {
  const emitter = new FunctionEmitter(context);
  functionEmitters.set(context.environment, emitter);
  const emitValue = ({ address, node: value }: Definition): void => {
    const name = address.replace(/^\w+\./, "");
    const operand = lowerValue(value, emitter.context, "exactType", name);
    emitter.context = emitter.context.bind(address, emitter.context.storeInTemporary(operand, name));
  };
  const [earlyValues, lateValues] = scheduleValues(config, requirements);
  earlyValues.forEach(emitValue);
  emitValidations(emitter.context, requirements.variables);
  lateValues.forEach(emitValue);
  return lowerValue(node, emitter.context, "hostResult");
}

const definitionCodeSizes = new WeakMap<CompilationUnit, number>();

/** Each export repeats the definitions that it uses, so the `codeSize` limit applies to their total in `unit`. */
function addDefinitionCodeSize(unit: CompilationUnit, { definitions }: Requirements): void {
  let size = definitionCodeSizes.get(unit) ?? 0;
  for (const { node } of definitions) size += estimateCodeSize(node);
  if (size > unit.limits.codeSize) throw createLimitError("codeSize", unit.limits);
  definitionCodeSizes.set(unit, size);
}

interface Export extends NamedExpression {
  readonly name: b.Identifier;
}

function defineExport(
  unit: CompilationUnit,
  config: Config,
  hint: string,
  node: Expression,
  externalResources: ExternalResources,
): Export {
  const scope = b.variable("scope");
  const context = new Context(unit, createEnvironment(config, scope, externalResources));
  const requirements = findRequirements(config, [{ node }]);
  const { references, variables } = requirements;
  // A call with no `scope` is valid if every variable has a default, and otherwise reports the name that it lacks.
  if (variables.size > 0 || references.some(({ root }) => node === config.body || config.arguments.has(root.name)))
    context.emit(b.assign(scope, b.object([]), "??="));
  if (variables.size > 0 && config.hasBareVariables)
    context.emit(b.assign(scope, context.callRuntime(runtime.withTopLevelVariables, scope)));
  const lowerResult = (): Operand => {
    addDefinitionCodeSize(unit, requirements);
    const result = lowerWithRequirements(config, node, requirements, context);
    const types = config.variables.size > 0 ? new Map([["var", createVariablesType(variables)]]) : config.types;
    validateExpression(node, types, unit, createVariableLookup(config));
    return result;
  };
  const checkStatically = (): void => {
    const errors = new DiagnosticList();
    checkExpressions(config, [{ node }], unit, externalResources.hostFunctions, errors);
    errors.throwIfErrors();
  };
  const entryPoint = runWithErrorChecks(
    () => defineEntryPoint(context, hint, node, scope, lowerResult),
    [checkStatically],
  );
  return { ...entryPoint, references, variables };
}

/** Whether the arguments share nothing, so that calling each export is the same as evaluating the body. */
function hasIndependentArguments({ dataBlocks, definitions, variables, schema }: Config): boolean {
  const hasRules = [...variables.values()].some(({ declaration }) => declaration.validations.length > 0);
  return dataBlocks.length === 0 && definitions.size === 0 && !hasRules && !schema;
}

/** Defines the body as calls of the named `exports`, so that their code is not repeated. */
function composeExports(unit: CompilationUnit, config: Config, exports: ReadonlyMap<string, Export>): Export {
  const scope = b.variable("scope");
  const entries = [...exports];
  const object = b.object(entries.map(([key, { name }]) => [key, b.call(name, scope)]));
  const statements = [b.withLocation(config.body, b.returnStatement(object))];
  const { references, variables } = findRequirements(config, [{ node: config.body }]);
  return {
    name: unit.defineTopLevel(config.body, "config", (name) => b.functionDeclaration(name, [scope], statements)),
    result: createObjectType(Object.fromEntries(entries.map(([key, { result }]) => [key, result]))),
    references,
    variables,
  };
}

/** Gives `exports` the types that the schema declares. */
function applySchemaTypes({ schema }: Config, exports: Map<string, Export>, hasBodyExport: boolean): void {
  if (!schema) return;
  const results = Object.fromEntries(Array.from(exports, ([name, { result }]): [string, StaticType] => [name, result]));
  const bodyType = getSchemaType(schema, hasBodyExport ? results.default : createObjectType(results));
  for (const [name, definition] of exports)
    exports.set(name, {
      ...definition,
      result: hasBodyExport && name === "default" ? bodyType : getChildType(bodyType, name),
    });
}

/** Returns the parts of the file that were compiled. An unused variable or local may hold a secret. */
function getCompiledSpans(config: Config, hasBodyExport: boolean): Span[] {
  const { source, dataBlocks } = config;
  const roots = hasBodyExport ? [config.body] : [...config.arguments.values()];
  const { variables, definitions } = findRequirements(
    config,
    roots.map((node) => ({ node })),
  );
  const declarations = [...definitions, ...Array.from(variables, ({ declaration }) => declaration)];
  const starts = new Set(declarations.map(({ span }) => span.start));
  return [
    { file: source.file, start: 0, end: 0 },
    ...source.arguments,
    ...(hasBodyExport ? dataBlocks : []),
    ...source.blocks.filter(({ start }) => starts.has(start)),
    ...declarations.map(({ span }) => span),
  ];
}

export function createConfigProgram(
  baseBuiltIns: FunctionRegistry,
  file: SourceFile,
  options: ConfigOptions,
  externalResources: ExternalResources,
): DefinitionsProgram {
  const errors = new DiagnosticList();
  const { hostFunctions } = externalResources;
  const config = loadConfig(file, options, hostFunctions, errors);
  const { source, limits, types, variables, hasBareVariables } = config;
  // A module that exports `then` breaks `import()`.
  for (const { start, name } of source.arguments)
    if (name === "then") errors.add(createThenExportError({ file, start, end: start + name.length }));
  const builtIns = addConfigFunctions(baseBuiltIns, config, (name) => createRule(config, name));
  throwStaticErrors(config, builtIns, hostFunctions, errors);

  const readLength = foldConfigFileReads(builtIns, config, externalResources, errors);
  const hasBodyExport = !config.arguments.has("default");
  const getRetainedSpans = (): Span[] => getCompiledSpans(config, hasBodyExport);
  return lowerUnit({ limits, builtIns, trustInput: options.trustInput }, (unit) => {
    addConfigRuntime(unit);
    recordSourceLength(unit, "<folded files>", readLength);
    const definitions = new Map<string, Export>();
    const addExport = (name: string, hint: string, node: Expression): unknown =>
      errors.recover(() => definitions.set(name, defineExport(unit, config, hint, node, externalResources)));
    for (const [name, node] of config.arguments) addExport(name, name, node);
    if (hasBodyExport && !hasIndependentArguments(config)) addExport("default", "config", config.body);
    else if (hasBodyExport) definitions.set("default", composeExports(unit, config, definitions));
    errors.throwIfErrors();
    applySchemaTypes(config, definitions, hasBodyExport);
    const exports = new Map(Array.from(definitions, ([key, { name }]) => [key, name]));
    return {
      kind: "definitions",
      unit,
      exports,
      files: [file],
      getRetainedSpans,
      types,
      variables,
      hasBareVariables,
      definitions,
    };
  });
}

export function compileConfig(builtIns: FunctionRegistry, text: string, options: ConfigOptions = {}): Compiled {
  checkObject("The options argument", options);
  return runIsolated(() => {
    const file = new SourceFile(options.filename ?? "<config>", text);
    const program = createConfigProgram(builtIns, file, options, createExternalResources(options));
    return { ...emitModule(program), declaration: declareDefinitions(program) };
  });
}
