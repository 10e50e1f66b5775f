// Parses a configuration file and translates it to expressions. Compiling and evaluating both start here.
import { resetEvaluationState } from "../../../runtime/support/evaluation-state.js";
import type { DiagnosticList } from "../../diagnostics/diagnostic-list.js";
import type { SourceFile } from "../../diagnostics/source-file.js";
import { createCompileBudget } from "../../evaluate/budget.js";
import { parseConstraint } from "../../evaluate/fold-constant.js";
import type { TypedVariable } from "../../evaluate/typed-variable.js";
import { getOptionEntries, resolveLimits, type ExpressionOptions } from "../../options/options.js";
import type { BodySchema } from "../../schema/body-schema-option.js";
import { getSchemaEntry, OPEN_BODY } from "../../schema/body-schema.js";
import { functionGroupNames } from "../../signatures/names.js";
import type { Block } from "../../syntax/ast.js";
import { parseBody } from "../../syntax/index.js";
import { ERROR_HANDLING_FORMS } from "../../syntax/special-forms.js";
import { BodyTranslator } from "./body.js";
import {
  collectDeclarations,
  createDefaultedValue,
  DECLARING_BLOCK_TYPES,
  decodeConfigVariable,
  getVariableExpressions,
} from "./declarations.js";
import { findDependencies, sortDefinitions } from "./dependencies.js";
import type { Config, Definition } from "./model.js";
import * as nodes from "./nodes.js";
import { guardRecursiveCalls } from "./recursion.js";
import { decodeBodySchema } from "./schema-option.js";
import { expandShorthands } from "./shorthands.js";
import { qualifyBareVariables, resolveSymbols, type ScopedExpression, type SymbolTable } from "./symbols.js";

export interface ConfigOptions extends ExpressionOptions {
  /** The arguments and blocks that the file may have. By default it may have any. */
  readonly bodySchema?: BodySchema;
}

function guardRecursion(definitions: Config["definitions"]): void {
  const dependencies = new Map<Definition, Set<Definition>>();
  for (const caller of definitions.values()) {
    const isRecursive = (address: string): boolean => {
      const callee = definitions.get(address);
      if (!callee) return false;
      return dependencies.getOrInsertComputed(callee, () => findDependencies(callee.node, definitions)).has(caller);
    };
    if (caller.signature) guardRecursiveCalls(caller.node, isRecursive);
  }
}

/**
 * Records the errors that it finds in `errors`, and returns the valid parts of the file, so that the caller can find
 * more. It throws them if a declaration is invalid, since each reference to it would be reported too.
 */
export function loadConfig(
  file: SourceFile,
  options: ConfigOptions,
  hostFunctions: ReadonlyMap<string, unknown>,
  errors: DiagnosticList,
): Config {
  const limits = resolveLimits(options);
  resetEvaluationState(limits);
  const budget = createCompileBudget(limits);
  const source = parseBody(file, limits);
  const constraints = getOptionEntries("types", options.types);
  const types = new Map(constraints.map(([name, text]) => [name, parseConstraint(name, text, budget)]));
  const schema = options.bodySchema === undefined ? undefined : decodeBodySchema(options.bodySchema, budget);

  const isInSchema = (type: string): boolean => getSchemaEntry(schema?.root.blocks, type) !== undefined;
  const isDeclaring = ({ type }: Block): boolean => DECLARING_BLOCK_TYPES.includes(type) && !isInSchema(type);
  const blocks = expandShorthands(source, isInSchema);
  const dataBlocks = blocks.filter((block) => !isDeclaring(block));
  const translator = new BodyTranslator(schema, errors);
  const properties = translator.translateBody({ ...source, blocks: dataBlocks }, schema?.root ?? OPEN_BODY);
  const body = nodes.object(source, properties);
  const declarations = collectDeclarations(source, blocks.filter(isDeclaring), hostFunctions, errors);
  const { definitions, variableBlocks } = declarations;

  const expressions: ScopedExpression[] = [
    { node: body },
    ...definitions.values(),
    ...variableBlocks.flatMap(getVariableExpressions).map((node) => ({ node })),
  ];
  const variableNames = new Set(variableBlocks.map(({ labels }) => labels[0]));
  const hasBareVariables = qualifyBareVariables(expressions, variableNames);
  const variables = new Map<string, TypedVariable>();
  for (const block of variableBlocks)
    errors.recover(() => {
      const { variable, computedDefault } = decodeConfigVariable(block, budget);
      const { name, address, span } = variable.declaration;
      variables.set(name, variable);
      if (computedDefault)
        definitions.set(address, { address, span, node: createDefaultedValue(variable, computedDefault) });
    });
  if (!declarations.isComplete || variables.size < variableBlocks.length) errors.throwIfErrors();

  const symbols: SymbolTable = {
    definitions,
    variableNames,
    localNames: new Set([...definitions.keys()].flatMap((address) => /^local\.(.*)/.exec(address)?.[1] ?? [])),
    functionNames: new Set([...definitions.values()].flatMap(({ signature }) => signature?.name ?? [])),
    hasModulePath: !types.has("path"),
    isExternalFunction: (name) =>
      functionGroupNames.has(name) || hostFunctions.has(name) || ERROR_HANDLING_FORMS.some((form) => form === name),
  };
  for (const expression of expressions) resolveSymbols(expression, symbols, errors);
  guardRecursion(definitions);
  return {
    source: { ...source, range: source.range, blocks },
    limits,
    types,
    schema,
    body,
    arguments: new Map(
      source.arguments.flatMap(({ name }) => (properties.has(name) ? [[name, properties.get(name)!]] : [])),
    ),
    dataBlocks,
    variables,
    hasBareVariables,
    definitions: sortDefinitions(definitions, errors),
    operations: translator.operations,
  };
}
