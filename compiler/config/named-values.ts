// Decodes `variable` and `output` blocks.
import * as messages from "../diagnostics/messages/declarations.js";
import { getSchemaEntry } from "../schema/body-schema.js";
import type { Block, Expression } from "../syntax/ast.js";
import { findReferences } from "../syntax/references.js";
import { createSyntheticNode } from "../syntax/synthetic-nodes.js";
import { moduleCallSchema } from "./language.js";
import type { CheckRule, Declaration, InputVariable, NamedValue, Output } from "./model.js";
import {
  decodeBoolSetting,
  decodeCheckRules,
  decodeDependsOn,
  decodeStringSetting,
  getArgument,
  requireConstantExpression,
  type Evaluator,
} from "./settings.js";

function decodeNamedValue(block: Block, declaration: Declaration, evaluate: Evaluator | undefined): NamedValue {
  return {
    ...declaration,
    type: getArgument(block, "type"),
    description: decodeStringSetting(block, "description", evaluate),
    deprecated: decodeStringSetting(block, "deprecated", evaluate),
    sensitive: decodeBoolSetting(block, "sensitive", evaluate) ?? false,
    ephemeral: decodeBoolSetting(block, "ephemeral", evaluate) ?? false,
  };
}

/** Expands the legacy bare `list` and `map` to `list(any)` and `map(any)`. Throws for a quoted type. */
function normalizeLegacyType(type: Expression | undefined): Expression | undefined {
  if (type?.kind === "literal" && typeof type.value === "string")
    throw messages.createQuotedTypeError(type, type.value);
  if (type?.kind !== "variable" || (type.name !== "list" && type.name !== "map")) return type;
  const element = createSyntheticNode(type, { kind: "variable", name: "any" });
  return createSyntheticNode(type, { kind: "call", name: type.name, arguments: [element], expandsLast: false });
}

function referencesVariable({ condition }: CheckRule, name: string): boolean {
  return findReferences(condition).some(
    ({ root, steps: [step] }) => root.name === "var" && step?.kind === "attribute" && step.name === name,
  );
}

/** Decodes a variable of a module, whose name must be usable as an argument of a `module` block. */
export function decodeVariable(block: Block, declaration: Declaration, evaluate: Evaluator | undefined): InputVariable {
  const { name, span } = declaration;
  if (getSchemaEntry(moduleCallSchema.attributes, name) ?? getSchemaEntry(moduleCallSchema.blocks, name))
    throw messages.createReservedVariableError(span, name);
  return decodeVariableBlock(block, declaration, evaluate);
}

export function decodeVariableBlock(
  block: Block,
  declaration: Declaration,
  evaluate: Evaluator | undefined,
): InputVariable {
  const { name, address, span } = declaration;
  const common = decodeNamedValue(block, declaration, evaluate);
  const variable = {
    ...common,
    type: normalizeLegacyType(common.type),
    default: getArgument(block, "default"),
    nullable: decodeBoolSetting(block, "nullable", evaluate) ?? true,
    const: decodeBoolSetting(block, "const", evaluate) ?? false,
    validations: decodeCheckRules(block, "validation"),
  };

  for (const flag of ["sensitive", "ephemeral"] as const) {
    if (variable.const && variable[flag]) throw messages.createMarkedConstantError(span, flag);
  }
  if (variable.default) requireConstantExpression(variable.default);
  if (!variable.nullable && variable.default?.kind === "literal" && variable.default.value === null) {
    throw messages.createNullDefaultError(variable.default);
  }
  const unrelatedRule = variable.validations.find((rule) => !referencesVariable(rule, name));
  if (unrelatedRule) throw messages.createUnrelatedValidationError(unrelatedRule.condition, address);
  return variable;
}

export function decodeOutput(block: Block, declaration: Declaration, evaluate: Evaluator | undefined): Output {
  return {
    ...decodeNamedValue(block, declaration, evaluate),
    value: getArgument(block, "value")!,
    preconditions: decodeCheckRules(block, "precondition"),
    dependsOn: decodeDependsOn(block),
  };
}
