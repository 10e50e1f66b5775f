/** Decodes the arguments and meta-arguments that are evaluated or validated at load time. */
import { defaultLimits } from "../../runtime/support/limit-options.js";
import * as messages from "../diagnostics/messages/declarations.js";
import { createEnabledConflictError } from "../diagnostics/messages/dialects.js";
import { getSchemaEntry, type BodySchema } from "../schema/body-schema.js";
import type { Argument, Block, Expression } from "../syntax/ast.js";
import { parseExpression } from "../syntax/index.js";
import { parseEmbedded } from "../syntax/json/embedded.js";
import { findReferences, listDescendants, toStaticReference } from "../syntax/references.js";
import { getHeaderSpan } from "../syntax/synthetic-nodes.js";
import type { CheckRule, Expansion } from "./model.js";

/** Evaluates `expression` to a host value. `scope` maps root names to host values. */
export type Evaluator = (expression: Expression, scope: Record<string, unknown>) => unknown;

export function getArgument({ body }: Block, name: string): Expression | undefined {
  return body.arguments.find((argument) => argument.name === name)?.value;
}

export function getBlocks(block: Block | undefined, type: string): Block[] {
  return block?.body.blocks.filter((child) => child.type === type) ?? [];
}

/** Throws if `expression` contains a reference or a call. Terraform has no evaluation context at load time. */
export function requireConstantExpression(expression: Expression): void {
  const call = listDescendants(expression).find((node) => node.kind === "call");
  if (call) throw messages.createCallsNotAllowedError(call, call.name);
  const [reference] = findReferences(expression);
  if (reference) throw messages.createVariablesNotAllowedError(reference.root, reference.root.name);
}

export function evaluateSetting(expression: Expression, scope: Record<string, unknown>, evaluate?: Evaluator): unknown {
  if (expression.kind === "literal") return expression.value;
  if (!evaluate) throw messages.createLiteralRequiredError(expression);
  return evaluate(expression, scope);
}

export function requireString(value: unknown, expression: Expression, name: string): string {
  if (typeof value === "object" || value === undefined)
    throw messages.createUnsuitableValueError(expression, name, "string", value);
  return String(value);
}

function evaluateConstantSetting(expression: Expression, evaluate: Evaluator | undefined): unknown {
  if (expression.kind === "literal") return expression.value;
  requireConstantExpression(expression);
  return evaluateSetting(expression, {}, evaluate);
}

export function decodeStringSetting(block: Block, name: string, evaluate: Evaluator | undefined): string | undefined {
  const expression = getArgument(block, name);
  return expression && requireString(evaluateConstantSetting(expression, evaluate), expression, name);
}

export function decodeBoolSetting(block: Block, name: string, evaluate: Evaluator | undefined): boolean | undefined {
  const expression = getArgument(block, name);
  if (!expression) return undefined;
  const value = evaluateConstantSetting(expression, evaluate);
  if (value === true || value === "true" || value === "1") return true;
  if (value === false || value === "false" || value === "0") return false;
  throw messages.createUnsuitableValueError(expression, name, "bool", value);
}

export function getStaticListItems(list: Expression | undefined): readonly Expression[] {
  if (list && list.kind !== "tuple") throw messages.createStaticListRequiredError(list);
  return list?.items ?? [];
}

/** Parses a quoted reference, the syntax of Terraform 0.11. Returns any other expression unchanged. */
export function unquoteReference(expression: Expression): Expression {
  if (expression.kind !== "literal" || typeof expression.value !== "string") return expression;
  const { file, start, end, value } = expression;
  return parseEmbedded({ kind: "string", file, start, end, value }, parseExpression, defaultLimits);
}

export function decodeDependsOn(block: Block): Expression[] {
  return getStaticListItems(getArgument(block, "depends_on")).map((item) => {
    const expression = unquoteReference(item);
    const reference = toStaticReference(expression);
    if (!reference) throw messages.createStaticReferenceRequiredError(item);
    if (reference.root.name === "action") throw messages.createActionDependencyError(item);
    return expression;
  });
}

/** An override file can leave `block` with both `count` and `for_each`. Then `count` takes precedence. */
export function decodeExpansion(block: Block): Expansion | undefined {
  const kind = getArgument(block, "count") ? "count" : "for_each";
  const expression = getArgument(block, kind);
  const lifecycle = getBlocks(block, "lifecycle").at(0);
  const enabled = lifecycle && getArgument(lifecycle, "enabled");
  if (enabled && expression) throw createEnabledConflictError(enabled, kind);
  return enabled ? { kind: "enabled", expression: enabled } : expression && { kind, expression };
}

export function decodeCheckRules(block: Block | undefined, type: string): CheckRule[] {
  return getBlocks(block, type).map((rule) => {
    const condition = getArgument(rule, "condition")!;
    if (findReferences(condition).length === 0) throw messages.createConstantConditionError(condition, type);
    return { condition, errorMessage: getArgument(rule, "error_message")!, span: getHeaderSpan(rule) };
  });
}

/** Returns the arguments that `schema` does not list, and all arguments of the escaping block `_`. */
export function getNonMetaArguments(block: Block, schema: BodySchema): Argument[] {
  const directArguments = block.body.arguments.filter(({ name }) => !getSchemaEntry(schema.attributes, name));
  const byName = new Map(directArguments.map((argument) => [argument.name, argument]));
  for (const argument of getBlocks(block, "_")[0]?.body.arguments ?? []) {
    const previous = byName.get(argument.name);
    if (previous) throw messages.createDuplicateArgumentError(argument, argument.name, previous);
    byName.set(argument.name, argument);
  }
  return [...byName.values()];
}
