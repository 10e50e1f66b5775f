// Checks the `action_trigger` blocks of a resource. Actions affect no value, so they are never evaluated.
import * as messages from "../diagnostics/messages/lifecycle.js";
import type { Block, Expression } from "../syntax/ast.js";
import { splitTraversal } from "../syntax/traversal.js";
import type { ActionExpression } from "./model.js";
import { decodeExpansion, getArgument, getBlocks, getStaticListItems } from "./settings.js";

const EVENTS = ["create", "update", "destroy"].flatMap((change) => [`before_${change}`, `after_${change}`]);

function getNonEmptyList(trigger: Block, name: string): readonly Expression[] {
  const list = getArgument(trigger, name)!;
  const items = getStaticListItems(list);
  if (items.length === 0) throw messages.createEmptyTriggerListError(list, name);
  return items;
}

function checkEvents(trigger: Block): void {
  const events = new Set<string>();
  for (const item of getNonEmptyList(trigger, "events")) {
    const event = item.kind === "variable" ? item.name : "";
    if (!EVENTS.includes(event)) throw messages.createInvalidEventError(item, event, EVENTS);
    if (events.has(event)) throw messages.createDuplicateEventError(item, event);
    events.add(event);
  }
}

function decodeActionAddress(expression: Expression): string {
  const { base, steps } = splitTraversal(expression.kind === "index" ? expression.target : expression);
  const names = steps.flatMap((step) => (step.kind === "attribute" ? step.name : []));
  if (base.kind !== "variable" || base.name !== "action" || steps.length !== 2 || names.length !== 2)
    throw messages.createInvalidActionError(expression);
  return `action.${names.join(".")}`;
}

const getTriggers = (resource: Block): Block[] => getBlocks(getBlocks(resource, "lifecycle")[0], "action_trigger");

function listStaticArguments({ body }: Block): Expression[] {
  const blocks = body.blocks.filter(({ type }) => type !== "dynamic");
  return [...body.arguments.map(({ value }) => value), ...blocks.flatMap(listStaticArguments)];
}

function listTriggerExpressions(trigger: Block): Expression[] {
  const keys = getStaticListItems(getArgument(trigger, "actions")).flatMap((item) =>
    item.kind === "index" ? item.key : [],
  );
  return keys.concat(getArgument(trigger, "condition") ?? []);
}

/** Returns the expressions of an `action` block, or those of the triggers of any other block. */
export function listActionExpressions(block: Block): ActionExpression[] {
  const isAction = block.type === "action";
  const expressions = isAction
    ? getBlocks(block, "config").flatMap(listStaticArguments)
    : getTriggers(block).flatMap(listTriggerExpressions);
  if (!isAction && expressions.length === 0) return [];
  const expansion = decodeExpansion(block);
  return [
    ...(isAction && expansion ? [{ expression: expansion.expression }] : []),
    ...expressions.map((expression) => ({ expression, expansion })),
  ];
}

/** Throws the first error in the triggers of `resource`. `actions` has the addresses of the module's actions. */
export function checkActionTriggers(resource: Block, actions: ReadonlySet<string>): void {
  for (const trigger of getTriggers(resource)) {
    checkEvents(trigger);
    for (const item of getNonEmptyList(trigger, "actions")) {
      const address = decodeActionAddress(item);
      if (!actions.has(address)) throw messages.createUndeclaredActionError(item, address);
    }
  }
}
