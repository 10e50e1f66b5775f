// Evaluates `import` blocks.
import { formatInstanceKey } from "../../runtime/module/address.js";
import type { InstanceKey } from "../../runtime/module/model.js";
import { toInt64Precision } from "../../runtime/numbers/index.js";
import { getCollectionEntries } from "../../runtime/operations/loops.js";
import { ConversionFailure, convert } from "../../runtime/values/convert.js";
import { describeValue } from "../../runtime/values/describe.js";
import { Unknown, type Value } from "../../runtime/values/model.js";
import { isMappingKind, isSequenceKind, stringType } from "../../runtime/values/types.js";
import { getKind, getMarks, isNull, unmark, withMarks } from "../../runtime/values/values.js";
import { findImportTarget } from "../config/imports.js";
import type { GraphNode, Import } from "../config/index.js";
import { isTerraformData } from "../config/terraform-data.js";
import * as messages from "../diagnostics/messages/refactoring.js";
import type { ImportRequest } from "../planner/imports.js";
import type { Expression } from "../syntax/ast.js";
import { unwrapAt, type Scope } from "./scope.js";

/** Unlike that of a resource, this `for_each` may be a sequence, null or sensitive. */
function expandImport(forEach: Expression | undefined, scope: Scope): Scope[] {
  if (!forEach) return [scope];
  const argument = scope.evaluate(forEach);
  const collection = unmark(argument);
  if (isNull(collection)) return [];
  const kind = getKind(collection);
  if (collection instanceof Unknown || !(isSequenceKind(kind) || isMappingKind(kind)))
    throw messages.createImportForEachError(forEach, describeValue(argument));
  const { keys, values } = unwrapAt(getCollectionEntries(collection, true), forEach);
  scope.frame.instance.evaluation.reserveInstances(values.length);
  const marks = getMarks(argument);
  return values.map((value, index) =>
    scope.bind("each", { key: keys ? keys[index] : toInt64Precision(index), value: withMarks(value, marks) }),
  );
}

function evaluateKey(expression: Expression, scope: Scope): InstanceKey {
  const value = scope.evaluate(expression);
  if (typeof value === "string") return value;
  const text = getKind(value) === "number" && convert(value, stringType);
  if (typeof text === "string" && /^\d+$/.test(text)) return Number(text);
  throw messages.createImportKeyValueError(expression, describeValue(value));
}

function evaluateId(expression: Expression, scope: Scope, mayBeUnknown: boolean): Value {
  const value = scope.evaluate(expression);
  const id = convert(value, stringType);
  if (id instanceof ConversionFailure) throw messages.createImportIdTypeError(expression, describeValue(value));
  const text = unmark(id);
  if (text instanceof Unknown ? mayBeUnknown : typeof text === "string" && text !== "") return id;
  throw messages.createImportIdError(expression, id === "" ? "an empty string" : describeValue(value));
}

/** `readsProviderData` is set if the block depends on a value that only a provider's API could make known. */
export function evaluateImport(block: Import, moduleScope: Scope, readsProviderData: boolean): ImportRequest[] {
  const { config, instance } = moduleScope.frame;
  const { to, id, identity, span } = block;
  const resource = findImportTarget(block, config)!.declaration;
  return expandImport(block.expansion?.expression, moduleScope).map((scope) => ({
    address:
      instance.prefix +
      to.map(({ name, key }) => name + formatInstanceKey(key && evaluateKey(key.key, scope))).join("."),
    resource,
    id: id && evaluateId(id, scope, readsProviderData),
    identity: identity && scope.evaluate(identity),
    span,
  }));
}

/** Whether `node` depends on a resource or data source whose attributes a provider would supply during the plan. */
export function dependsOnProvider(node: GraphNode): boolean {
  const nodes = new Set(node.dependencies);
  for (const dependency of nodes) {
    if (dependency.kind === "resource" && !isTerraformData(dependency.declaration)) return true;
    for (const next of dependency.dependencies) nodes.add(next);
  }
  return false;
}
