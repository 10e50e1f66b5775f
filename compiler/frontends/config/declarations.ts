// Decodes the blocks that declare names: `variable`, `locals` and `function`.
import { isIdentifier } from "../../../runtime/support/strings.js";
import { createDeclaration, DeclarationTable } from "../../config/declarations.js";
import { decodeVariableBlock } from "../../config/named-values.js";
import { getArgument, getBlocks, getStaticListItems } from "../../config/settings.js";
import type { DiagnosticList } from "../../diagnostics/diagnostic-list.js";
import * as messages from "../../diagnostics/messages/config.js";
import type { CompileBudget } from "../../evaluate/budget.js";
import { foldConstant } from "../../evaluate/fold-constant.js";
import { decodeTypedVariable, type TypedVariable } from "../../evaluate/typed-variable.js";
import { findBlockErrors, type BodySchema } from "../../schema/body-schema.js";
import type { Block, Body, Expression } from "../../syntax/ast.js";
import { findReferences, listDescendants } from "../../syntax/references.js";
import { ERROR_HANDLING_FORMS } from "../../syntax/special-forms.js";
import { createSyntheticNode, getHeaderSpan } from "../../syntax/synthetic-nodes.js";
import type { Definition } from "./model.js";
import * as nodes from "./nodes.js";
import { selectLazily } from "./recursion.js";
import { getFunctionAddress } from "./symbols.js";

export const DECLARING_BLOCK_TYPES = ["variable", "locals", "function"];

const FUNCTION_SCHEMA: BodySchema = {
  blocks: {
    function: {
      labels: ["name"],
      attributes: { params: { required: true }, variadic_param: {}, result: { required: true } },
    },
  },
};

function decodeFunction(block: Block, hostFunctions: ReadonlyMap<string, unknown>): Definition {
  const [name] = block.labels;
  const span = getHeaderSpan(block);
  if (!isIdentifier(name) || hostFunctions.has(name) || ERROR_HANDLING_FORMS.some((form) => form === name))
    throw messages.createFunctionNameError(span, name);
  const names = new Set<string>();
  const decodeParameter = (node: Expression, isVariadic: boolean): string => {
    if (node.kind !== "variable" || names.has(node.name)) throw messages.createParameterError(node, isVariadic);
    names.add(node.name);
    return node.name;
  };
  const parameterNames = getStaticListItems(getArgument(block, "params")).map((node) => decodeParameter(node, false));
  const rest = getArgument(block, "variadic_param");
  const signature = { name, parameterNames, restName: rest ? decodeParameter(rest, true) : null };
  return { address: getFunctionAddress(name), node: getArgument(block, "result")!, span, signature };
}

export interface Declarations {
  /** The locals and functions, by address. */
  readonly definitions: Map<string, Definition>;
  readonly variableBlocks: readonly Block[];
  /** False if an invalid block was dropped, so that references to it would be reported as errors too. */
  readonly isComplete: boolean;
}

/** Decodes `blocks`, which have the `DECLARING_BLOCK_TYPES`. */
export function collectDeclarations(
  file: Body,
  blocks: readonly Block[],
  hostFunctions: ReadonlyMap<string, unknown>,
  errors: DiagnosticList,
): Declarations {
  const table = new DeclarationTable();
  const definitions = new Map<string, Definition>();
  let hasAllFunctions = true;
  for (const block of blocks) {
    if (block.type !== "function") {
      errors.recover(() => table.addFile({ ...file, arguments: [], blocks: [block] }, false));
      continue;
    }
    const blockErrors = [...findBlockErrors(block, FUNCTION_SCHEMA, false)];
    for (const error of blockErrors) errors.add(error);
    const definition = blockErrors.length > 0 ? undefined : errors.recover(() => decodeFunction(block, hostFunctions));
    const previous = definition && definitions.getOrInsert(definition.address, definition);
    if (previous !== definition)
      errors.add(messages.createDuplicateFunctionError(definition!.span, block.labels[0], previous!.span));
    hasAllFunctions &&= definition !== undefined;
  }
  for (const [name, local] of table.locals)
    definitions.set(`local.${name}`, { address: `local.${name}`, node: local.value, span: local });
  return { definitions, variableBlocks: table.getMergedBlocks(), isComplete: hasAllFunctions && !table.isIncomplete };
}

/** Returns the expressions of a `variable` block that may contain references. */
export function getVariableExpressions(block: Block): Expression[] {
  const ruleArguments = getBlocks(block, "validation").flatMap(({ body }) => body.arguments);
  const defaultValue = getArgument(block, "default");
  return [...(defaultValue ? [defaultValue] : []), ...ruleArguments.map(({ value }) => value)];
}

const isConstantSyntax = (node: Expression): boolean =>
  findReferences(node).length === 0 && !listDescendants(node).some(({ kind }) => kind === "call");

export interface DecodedVariable {
  readonly variable: TypedVariable;
  /** A default that has references or calls. The default of `variable` is then null. */
  readonly computedDefault: Expression | undefined;
}

export function decodeConfigVariable(block: Block, budget: CompileBudget): DecodedVariable {
  const defaultValue = getArgument(block, "default");
  const computedDefault = defaultValue && !isConstantSyntax(defaultValue) ? defaultValue : undefined;
  const constantArguments = block.body.arguments.filter(({ value }) => value !== computedDefault);
  const constantBlock = { ...block, body: { ...block.body, arguments: constantArguments } };
  const declaration = decodeVariableBlock(constantBlock, createDeclaration(block), (node) =>
    foldConstant(node, budget),
  );
  const variable = decodeTypedVariable(declaration, budget);
  return { variable: computedDefault ? { ...variable, default: null } : variable, computedDefault };
}

/** Returns the value of a variable whose default is computed: the default, converted, replaces a null. */
export function createDefaultedValue({ declaration }: TypedVariable, computedDefault: Expression): Expression {
  const { span, name, type, sensitive } = declaration;
  const createRead = (): Expression => nodes.attribute(nodes.variable(span, "var"), name);
  const converted = type ? nodes.call(computedDefault, "core::convert", [computedDefault, type]) : computedDefault;
  const fallback = sensitive ? nodes.call(converted, "core::sensitive", [converted]) : converted;
  const right = nodes.literal(span, null);
  const isOmitted = createSyntheticNode(span, { kind: "binary", operator: "==", left: createRead(), right });
  return selectLazily(isOmitted, fallback, createRead());
}
