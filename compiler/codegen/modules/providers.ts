// Emits the rules of `runtime/providers` that a module can observe, and the `provider` blocks that they read.
import { configureProvider } from "../../../runtime/module/index.js";
import { createRemoteStateRule, getStatePath } from "../../../runtime/providers/terraform/index.js";
import type { Value } from "../../../runtime/values/model.js";
import { getAttributeReads } from "../../config/attribute-reads.js";
import { getDeferralInfo } from "../../config/data-dependencies.js";
import type { GraphNode, Resource } from "../../config/index.js";
import { listProviderNames, selectRules, splitSettings, type RuleSelection } from "../../config/provider-rules.js";
import { isRemoteState, readStateOutputs } from "../../config/remote-state.js";
import { runWithBudget } from "../../evaluate/budget.js";
import * as b from "../../js/builders.js";
import { lowerBody } from "../bodies/body.js";
import { getStaticValue } from "../core/large-constant.js";
import { emitLiteral } from "../core/operand.js";
import { lowerValue } from "../expressions/expression.js";
import type { NodeContext } from "./node-context.js";

type ResourceNode = GraphNode & { kind: "resource" };

const STATE_LOCATORS = ["backend", "config", "workspace"];

/** The result of a call has every known attribute of a data source, but only the arguments of a managed resource. */
function selectObservedRules({ declaration, scope }: ResourceNode): RuleSelection {
  const { names, isWhole } = getAttributeReads(declaration, scope.module);
  return selectRules(declaration, (name) => declaration.mode === "data" || isWhole || names.has(name));
}

export function lowerProvider({ context, moduleInstance }: NodeContext, node: GraphNode & { kind: "provider" }): void {
  const consumers = node.consumers.filter((consumer) => selectObservedRules(consumer as ResourceNode).readsSettings);
  if (consumers.length === 0) return;
  const options = { demand: "valueOnly", acceptsEphemeral: true, invalidBlocks: new Map() } as const;
  const { expression } = lowerBody(splitSettings(node.declaration).evaluated, context, options);
  const names = emitLiteral(context.unit, listProviderNames(consumers));
  context.emit(b.expressionStatement(context.callRuntime(configureProvider, moduleInstance, names, expression)));
}

/** Embeds the outputs that are not sensitive, if the path of the state file is a constant. */
function emitRemoteStateRules({ context }: NodeContext, { body, expansion }: Resource): b.JsExpression[] {
  const { unit, environment } = context;
  const files = environment.externalResources?.files;
  if (!files || expansion) return [];
  const locator: Record<string, Value> = {};
  for (const { name, value } of body.arguments.filter(({ name }) => STATE_LOCATORS.includes(name))) {
    const constant = getStaticValue(lowerValue(value, context.createNested(), "exactType", name));
    if (constant === undefined) return [];
    locator[name] = constant;
  }
  const outputs = runWithBudget(unit, unit.limits.work, () => {
    const path = getStatePath(locator);
    return path && readStateOutputs(files.fileReader, path, false);
  });
  return outputs ? [unit.callRuntime(createRemoteStateRule, b.arrow([], emitLiteral(unit, outputs)))] : [];
}

/** Whether the code for `node` depends on `getDeferralInfo(node)`. */
export const observesDeferral = (node: GraphNode): boolean =>
  node.kind === "resource" &&
  node.declaration.mode === "data" &&
  (isRemoteState(node.declaration) || selectRules(node.declaration).rules.length > 0);

/** Returns the properties of a `ResourceInfo` that its rules need. */
export function emitRuleProperties(nodeContext: NodeContext, node: ResourceNode): [string, b.JsExpression][] {
  const { unit } = nodeContext.context;
  const { declaration } = node;
  const { rules, readsSettings } = selectObservedRules(node);
  const expressions = isRemoteState(declaration)
    ? emitRemoteStateRules(nodeContext, declaration)
    : rules.map((rule) => unit.importRuntime(rule));
  if (expressions.length === 0) return [];
  const settings = { provider: readsSettings && declaration.providerConfiguration, ...getDeferralInfo(node) };
  return [
    ["rules", b.array(expressions)],
    ...Object.entries(settings).flatMap(([name, value]): [string, b.JsExpression][] =>
      value ? [[name, emitLiteral(unit, value as Value)]] : [],
    ),
  ];
}
