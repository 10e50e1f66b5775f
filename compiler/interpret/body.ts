// Evaluates the body of a resource to an object. For example, `name = "a"` and `disk { size = 1 }` become
// `{ name: "a", disk: [{ size: 1 }] }`.
import { INVALID_USE_OF_EPHEMERAL_VALUE } from "../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { checkDynamicCollection, omitNullArguments, rejectEphemeral } from "../../runtime/module/index.js";
import { toInt64Precision } from "../../runtime/numbers/index.js";
import { ControlDependencies, getCollectionEntries } from "../../runtime/operations/loops.js";
import { consumeBudget } from "../../runtime/support/budget.js";
import { setOwnProperty } from "../../runtime/support/records.js";
import { Unknown, type Value } from "../../runtime/values/model.js";
import { unmark } from "../../runtime/values/values.js";
import type { InvalidBlocks } from "../config/dynamic-references.js";
import type { NestedBlock, ResourceBody } from "../config/index.js";
import { isWriteOnlyArgument } from "../config/resource-info.js";
import { getCost } from "../types/cost.js";
import { unwrapAt, type Scope } from "./scope.js";

export interface BodyOptions {
  readonly acceptsEphemeral: boolean;
  /** The dynamic blocks that fail on their first element. */
  readonly invalidBlocks: InvalidBlocks;
}

/** The cost units of a body, excluding its expressions. */
const BODY_COST = 4;

/** Returns the scope of each block that `block` generates. */
function expandBlock(
  block: NestedBlock,
  scope: Scope,
  controlDependencies: ControlDependencies,
  options: BodyOptions,
): Scope[] {
  if (!block.dynamic) return [scope];
  const { forEach, iterator } = block.dynamic;
  consumeBudget(1 + Math.ceil(getCost(forEach)));
  const collection = unwrapAt(checkDynamicCollection(scope.evaluate(forEach), options.acceptsEphemeral), forEach);
  const { keys, values } = unwrapAt(getCollectionEntries(collection, true), forEach);
  controlDependencies.trackCollection(collection);
  if (!(unmark(collection) instanceof Unknown)) scope.onBranch?.(forEach, values.length > 0 ? "some" : "none");
  const invalid = options.invalidBlocks.get(block);
  if (invalid && values.length > 0) unwrapAt(new EvaluationFailure(invalid.error, invalid.error.detail), invalid.span);
  return values.map((value, index) =>
    scope.bind(iterator, { key: keys ? keys[index] : toInt64Precision(index), value }),
  );
}

/** Evaluates `blocks`, which have one block type, to a tuple. It is unknown if any `for_each` among them is unknown. */
function evaluateBlocks(blocks: readonly NestedBlock[], scope: Scope, options: BodyOptions): Value {
  const controlDependencies = new ControlDependencies();
  const elements: Value[] = [];
  for (const block of blocks) {
    for (const blockScope of expandBlock(block, scope, controlDependencies, options))
      elements.push(evaluateBody(block.body, blockScope, options));
  }
  return controlDependencies.applyTo(elements);
}

/** Returns an object of the non-null arguments and the blocks by type. */
export function evaluateBody(body: ResourceBody, scope: Scope, options: BodyOptions): Record<string, Value> {
  consumeBudget(BODY_COST);
  const attributes: Record<string, Value> = {};
  for (const { name, value: expression } of body.arguments) {
    consumeBudget(1 + Math.ceil(getCost(expression)));
    const value = scope.evaluate(expression);
    if (isWriteOnlyArgument(body, name)) continue;
    if (!options.acceptsEphemeral) unwrapAt(rejectEphemeral(value, INVALID_USE_OF_EPHEMERAL_VALUE), expression);
    setOwnProperty(attributes, name, value);
  }
  if (body.blocks.length > 0) {
    for (const [type, blocks] of Map.groupBy(body.blocks, (block) => block.type))
      setOwnProperty(attributes, type, evaluateBlocks(blocks, scope, options));
  }
  return omitNullArguments(attributes);
}
