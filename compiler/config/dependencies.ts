/** Visits the expressions of a graph node, each with the context in which its references resolve. */
import type { Expression } from "../syntax/ast.js";
import { findReferences } from "../syntax/references.js";
import { enterBlock, findInvalidBlocks, findValidPrefix } from "./dynamic-references.js";
import { listImportExpressions } from "./imports.js";
import type {
  CheckRule,
  ModuleConfigNode,
  NodeSubject,
  ProviderConfig,
  ReferenceContext,
  Resource,
  ResourceBody,
} from "./model.js";
import { splitSettings } from "./provider-rules.js";

/** Expressions with the role `depends_on` or `applyTime` are never evaluated. They only add ordering dependencies. */
export type ExpressionRole = "value" | "precondition" | "postcondition" | "depends_on" | "applyTime";

export type ExpressionVisitor = (expression: Expression, context: ReferenceContext, role: ExpressionRole) => void;

function visitRules(
  rules: readonly CheckRule[],
  context: ReferenceContext,
  role: ExpressionRole,
  visit: ExpressionVisitor,
): void {
  for (const { condition, errorMessage } of rules) {
    visit(condition, context, role);
    visit(errorMessage, context, role);
  }
}

/** `hasInvalidBlocks` is set if some dynamic block's content has an invalid reference, which is not visited. */
function visitBody(
  body: ResourceBody,
  context: ReferenceContext,
  visit: ExpressionVisitor,
  hasInvalidBlocks: boolean,
): void {
  for (const { value } of body.arguments) {
    const references = hasInvalidBlocks && context.iterators ? findReferences(value) : [];
    const prefixes = references.map((reference) => findValidPrefix(reference, context));
    if (prefixes.every((prefix, index) => prefix === references[index])) visit(value, context, "value");
    // The objects that an invalid expression names are still dependencies, so they can close a cycle.
    else for (const prefix of prefixes) if (prefix) visit(prefix.node, context, "value");
  }
  for (const block of body.blocks) {
    const { dynamic } = block;
    if (dynamic) visit(dynamic.forEach, context, "value");
    const blockContext = enterBlock(block, context);
    for (const label of block.labels) visit(label, blockContext, "value");
    visitBody(block.body, blockContext, visit, hasInvalidBlocks);
  }
}

function visitResource(resource: Resource, scope: ModuleConfigNode, visit: ExpressionVisitor): void {
  const context = { scope, expansion: resource.expansion, check: resource.check };
  const selfContext = { ...context, self: resource };
  visitBody(resource.body, context, visit, findInvalidBlocks(resource, scope).size > 0);
  visitRules(resource.preconditions, context, "precondition", visit);
  visitRules(resource.postconditions, selfContext, "postcondition", visit);
  for (const expression of resource.applyTimeExpressions) visit(expression, selfContext, "applyTime");
}

function visitProvider(config: ProviderConfig, scope: ModuleConfigNode, visit: ExpressionVisitor): void {
  const { expansion } = config;
  const { evaluated, ignored } = splitSettings(config);
  if (expansion) visit(expansion.expression, { scope }, "applyTime");
  visitBody(evaluated, { scope }, visit, false);
  visitBody(ignored, { scope, expansion }, (expression, context) => visit(expression, context, "applyTime"), false);
}

export function visitExpressions(
  { kind, declaration }: NodeSubject,
  scope: ModuleConfigNode,
  visit: ExpressionVisitor,
): void {
  const context = { scope };
  if (kind === "expansion" || kind === "resource" || kind === "import") {
    if (declaration.expansion) visit(declaration.expansion.expression, context, "value");
  }
  if (kind === "variable" && scope.caller) {
    const { scope: callerScope, call } = scope.caller;
    const argument = call.arguments.get(declaration.name);
    if (argument) visit(argument.value, { scope: callerScope, expansion: call.expansion }, "value");
  }
  if (kind === "validation") visitRules(declaration.validations, context, "value", visit);
  if (kind === "local" || kind === "output") visit(declaration.value, context, "value");
  if (kind === "output") visitRules(declaration.preconditions, context, "precondition", visit);
  if (kind === "resource") visitResource(declaration, scope, visit);
  if (kind === "import") {
    for (const expression of listImportExpressions(declaration))
      visit(expression, { scope, expansion: declaration.expansion }, "value");
  }
  if (kind === "provider") visitProvider(declaration, scope, visit);
  if (kind === "check") visitRules(declaration.assertions, { scope, check: declaration.name }, "value", visit);
  if (kind === "expansion" || kind === "resource" || kind === "output") {
    const dependsOnContext = { ...context, isDependsOn: true };
    for (const expression of declaration.dependsOn) visit(expression, dependsOnContext, "depends_on");
  }
}
