// Lowers `for` expressions to loops.
//
//   [for name in names : upper(name) if name != ""]
//
//   const nameList = preallocateArray(names.length);
//   let count = 0;
//   for (let i = 0; i < names.length; i++) {
//     const name = names[i];
//     if (name === "") continue;
//     nameList[count++] = upper(name);
//   }
//   if (count < nameList.length) nameList.length = count;
import { CONDITION_IS_NULL, INVALID_FOR_CONDITION, INVALID_OBJECT_KEY } from "../../../runtime/errors/catalogue.js";
import { createDuplicateKeyFailure } from "../../../runtime/operations/failures.js";
import { addToGroup, setIfAbsent, sortGroups } from "../../../runtime/operations/loops.js";
import { setOwnProperty } from "../../../runtime/support/records.js";
import { DYNAMIC } from "../../../runtime/values/values.js";
import * as b from "../../js/builders.js";
import type { Expression, For } from "../../syntax/ast.js";
import { findReferences, getChildNodes } from "../../syntax/references.js";
import { stripParentheses } from "../../syntax/traversal.js";
import { getIterationCost, getRejectionCost } from "../../types/cost.js";
import { createCollectionType, MARKED, mayBeUnknownOrMarked } from "../../types/static-type.js";
import { coerceOperand } from "../core/coerce.js";
import type { Context } from "../core/context.js";
import { createCountOperand } from "../core/count-operand.js";
import { getElementDemand, type Demand } from "../core/demand.js";
import { getInputType } from "../core/input.js";
import { createConstant, type Operand } from "../core/operand.js";
import { ControlDependencyEmitter } from "./control-dependencies.js";
import {
  emitWithRecovery,
  getControlDependencyContext,
  lowerPartialTemplate,
  withoutRecovery,
} from "./error-recovery.js";
import { isReference, lowerExpression, lowerValue } from "./expression.js";
import { collectElements, StoreEmitter } from "./fusion/collect.js";
import {
  chargeSite,
  createIndexEmitter,
  createLoopSite,
  emitFilter,
  lowerElement,
  matchFusibleProducer,
  MAX_SMALL_SITE_COUNT,
  type Producer,
  type ProducerOptions,
  type SiteVisitor,
} from "./fusion/producer.js";
import { emitHoistedValidation, lowerUnvalidated } from "./hoist.js";
import { emitLoop, isLazilyIterable, type LoopOptions } from "./loop.js";

export interface ForOptions extends ProducerOptions {
  readonly controlDependencies?: ControlDependencyEmitter;
}

/** Lowers the condition or key of `node` and converts it to bool or string. Only a precheck omits `suppressError`. */
export function lowerControlClause(
  node: For,
  clause: "condition" | "key",
  context: Context,
  suppressError?: (operand: Operand) => Operand,
): Operand {
  const clauseNode = node[clause]!;
  const isPrecheck = !suppressError;
  // The precheck is emitted after the loop, so a condition that reads neither symbol must fail as the precheck would.
  const { freeVariables } = context.analyze(clauseNode);
  const failsInPrecheck = isPrecheck || !(freeVariables.has(node.keyName!) || freeVariables.has(node.valueName));
  const conditionErrorKind = failsInPrecheck ? CONDITION_IS_NULL : INVALID_FOR_CONDITION;
  const coerceClause = (inner: Context, operand: Operand): Operand =>
    clause === "key"
      ? coerceOperand(inner, suppressError!(operand), "string", INVALID_OBJECT_KEY, clauseNode, true)
      : coerceOperand(
          inner,
          suppressError?.(operand) ?? operand,
          "bool",
          conditionErrorKind,
          clauseNode,
          !node.key && !isPrecheck,
        );
  if (!context.recoveryHandler || isPrecheck || withoutRecovery(context).isKnownAndUnmarked(node))
    return coerceClause(
      withoutRecovery(context),
      lowerPartialTemplate(clauseNode, context) ?? lowerExpression(clauseNode, withoutRecovery(context)),
    );
  // In an untaken branch, a clause that fails becomes unknown, so that the result keeps its marks.
  const operand = lowerPartialTemplate(clauseNode, context) ?? lowerExpression(clauseNode, context);
  return emitWithRecovery(context, DYNAMIC, (inner) => coerceClause(withoutRecovery(inner), operand));
}

/** Lowers the condition or key, and emits a `continue` for the case that it is unknown. */
function lowerClauseOrContinue(
  node: For,
  clause: "condition" | "key",
  context: Context,
  controlDependencies?: ControlDependencyEmitter,
): Operand {
  const startIndex = context.statements.length;
  const operand = lowerControlClause(
    node,
    clause,
    context,
    (value) => controlDependencies?.suppressErrorIfUnknown(value, clause === "key") ?? value,
  );
  b.setLocations(context.statements, startIndex, node[clause]!);
  if (!mayBeUnknownOrMarked(operand.staticType)) return operand;
  const known = context.declare(clause === "key" ? clause : "isIncluded", controlDependencies!.track(operand));
  context.emit(b.ifStatement(b.isUndefined(known), b.continueStatement()));
  return { expression: known, staticType: operand.staticType };
}

/**
 * Terraform first evaluates the condition with both symbols unknown, so an error that does not depend on them is
 * reported even for an empty collection.
 */
export function precheckCondition(node: For, context: Context): Operand {
  const unknown = createConstant(context.unit, DYNAMIC);
  return lowerControlClause(node, "condition", context.bind(node.keyName, unknown).bind(node.valueName, unknown));
}

/** Returns the statements of the condition precheck, or undefined if it can neither fail nor add a mark. */
function createPrecheckStatements(
  node: For,
  context: Context,
  controlDependencies?: ControlDependencyEmitter,
): b.Statement[] | undefined {
  if (!node.condition || context.isConditionPrecheck) return undefined;
  const precheck = context.createNested({ isDuplicatedCode: true, isConditionPrecheck: true });
  const initialUseCount = context.handler.useCount;
  const condition = precheckCondition(node, precheck);
  const mayMark =
    condition.staticType.valueFlags & MARKED &&
    !context.isKnownAndUnmarked(node.collection) &&
    !context.isKnownAndUnmarked(node.condition);
  if (mayMark) precheck.emit(b.expressionStatement(controlDependencies!.track(condition, "trackPrecheck")));
  return mayMark || context.handler.useCount > initialUseCount ? precheck.statements : undefined;
}

/**
 * Returns the budget cost of each iteration, and the extra cost of one that passes the condition. An inner loop that
 * filters or tests is a join: an iteration that stores nothing allocates nothing, and costs a fraction of a unit.
 */
function getLoopCosts(node: For, context: Context, isPredicate: boolean): { cost: number; matchCost: number } {
  const fullCost = getIterationCost(node);
  if (context.loops.length === 0) return { cost: fullCost, matchCost: 0 };
  if (node.condition) return { cost: getRejectionCost(node.condition), matchCost: Math.round(fullCost) };
  return { cost: isPredicate ? getRejectionCost(node.value) : fullCost, matchCost: 0 };
}

const getClauses = ({ key, value, condition }: For): Expression[] =>
  [key, value, condition].filter((clause) => clause !== undefined);

/** Returns what the clauses of `node` can observe of an element. Reading an attribute fails for a null of any type. */
function getSymbolDemand(node: For): Demand {
  const readsOnlyAttributes = getClauses(node)
    .flatMap(findReferences)
    .every(({ root, steps }) => root.name !== node.valueName || steps[0]?.kind === "attribute");
  return readsOnlyAttributes ? "valueOnly" : "exactType";
}

/** The maximum number of AST nodes in a loop body that is repeated for each site of a producer. */
const MAX_REPEATED_NODE_COUNT = 16;

/** Whether the clauses of `node` are small enough to emit more than once. */
function isRepeatable(node: For): boolean {
  const pending: ReturnType<typeof getChildNodes>[number][] = getClauses(node);
  for (const descendant of pending) {
    const isLoop = ["for", "templateFor", "splat"].includes(descendant.kind);
    if (isLoop || pending.length > MAX_REPEATED_NODE_COUNT) return false;
    for (const child of getChildNodes(descendant)) pending.push(child);
  }
  return true;
}

/**
 * Binds the symbols of `node` at each site of the producer of its collection. Returns false, having emitted nothing, if
 * there is no suitable producer.
 */
function emitFusedIterations(
  node: For,
  context: Context,
  options: ForOptions,
  cost: number,
  visit: SiteVisitor,
): boolean {
  const producer = context.isKnownAndUnmarked(node) ? matchFusibleProducer(node.collection, context) : undefined;
  if (!producer) return false;
  const maxSiteCount = isRepeatable(node) ? Math.max(1, Math.min(options.maxSiteCount ?? 1, MAX_SMALL_SITE_COUNT)) : 1;
  if (producer.minSiteCount > maxSiteCount) return false;
  const usesKey = getClauses(node).some((clause) => context.analyze(clause).freeVariables.has(node.keyName!));
  const emitIndex = usesKey ? createIndexEmitter(context) : undefined;
  producer.emit(
    context,
    { isOrdered: options.isOrdered || usesKey, maxSiteCount, demand: getSymbolDemand(node), valueHint: node.valueName },
    (site) => {
      const element = lowerElement(site);
      const startIndex = site.context.statements.length;
      const value = site.context.storeInTemporary(element, node.valueName);
      let inner = site.context.with({ bindings: context.bindings, isUnconditional: false });
      if (emitIndex) inner = inner.bind(node.keyName, createCountOperand(inner, emitIndex(site)));
      b.setLocations(site.context.statements, startIndex, node, "for");
      chargeSite(site, cost, node.collection);
      visit({ ...site, context: inner.bind(node.valueName, value), element: node.value });
    },
  );
  return true;
}

function emitIterations(node: For, context: Context, options: ForOptions, cost: number, visit: SiteVisitor): void {
  let collection = lowerUnvalidated(
    node.collection,
    getControlDependencyContext(node.collection, context),
    "valueOnly",
  );
  const type = getInputType(collection);
  if (type && !isLazilyIterable(type)) collection = emitHoistedValidation(node.collection, context, collection);
  const loopOptions: LoopOptions = {
    span: node.collection,
    node,
    isOrdered: options.isOrdered,
    cost,
    keyHint: node.keyName,
    valueHint: node.valueName,
    controlDependencies: options.controlDependencies,
  };
  emitLoop(context, collection, loopOptions, (iteration) =>
    visit({
      ...createLoopSite(iteration),
      context: iteration.context.bind(node.keyName, iteration.key).bind(node.valueName, iteration.value),
      element: node.value,
    }),
  );
}

/** Emits the loop of `node`. `visit` emits the body for an iteration that passes the condition. */
function emitForSites(node: For, context: Context, options: ForOptions, visit: SiteVisitor): void {
  const { controlDependencies, isPredicate = false } = options;
  const precheck = createPrecheckStatements(node, context, controlDependencies);
  // If any element passes the condition, the precheck would succeed too, unless `||` discarded an error.
  const hasPassed =
    precheck && !context.analyze(node.condition!).hasOr ? context.declare("hasPassed", b.literal(false)) : undefined;
  const { cost, matchCost } = getLoopCosts(node, context, isPredicate);
  const emitMatch: SiteVisitor = (site) => {
    if (matchCost > 0) chargeSite(site, matchCost, node);
    if (hasPassed) site.context.emit(b.assign(hasPassed, b.literal(true)));
    const startIndex = site.context.statements.length;
    visit(site);
    b.setLocations(site.context.statements, startIndex, node, node.groups ? "..." : node.key ? "=>" : ":");
  };
  const emitBody: SiteVisitor = (site) => {
    const passes = node.condition && lowerClauseOrContinue(node, "condition", site.context, controlDependencies);
    if (!passes || passes.constant === true) return emitMatch(site);
    const startIndex = site.context.statements.length;
    emitFilter(site, passes.expression, emitMatch);
    b.setLocations(site.context.statements, startIndex, node, "if");
  };
  if (!emitFusedIterations(node, context, options, cost, emitBody))
    emitIterations(node, context, options, cost, emitBody);
  if (!precheck) return;
  const tests = [hasPassed && b.not(hasPassed), controlDependencies?.hasType].filter((test) => test !== undefined);
  context.emit(
    tests.length > 0
      ? b.ifStatement(
          tests.reduce((a, c) => b.logical(a, "&&", c)),
          precheck,
        )
      : b.block(precheck),
  );
}

/** Like `emitForSites`, for a consumer that lowers the clauses of `node` itself, and only once. */
export function emitForLoop(node: For, context: Context, options: ForOptions, visit: (inner: Context) => void): void {
  emitForSites(node, context, options, (site) => visit(site.context));
}

/** The producer of `[for x in xs : y]`. `controlDependencies` is required if `node` may be unknown or marked. */
export function createForProducer(
  node: For,
  context: Context,
  controlDependencies?: ControlDependencyEmitter,
): Producer {
  return {
    get source() {
      if (node.condition) return undefined;
      return isReference(node.collection) ? node.collection : matchFusibleProducer(node.collection, context)?.source;
    },
    minSiteCount: 1,
    emit: (outer, options, visit) => emitForSites(node, outer, { ...options, controlDependencies }, visit),
  };
}

/** `{for k, v in xs : key => y}`. Iteration order is observable only within a group, or after an unknown key. */
function lowerObjectFor(
  node: For,
  keyNode: Expression,
  context: Context,
  demand: Demand,
  controlDependencies: ControlDependencyEmitter,
): Operand {
  const isKeySymbol = (expression: Expression): boolean => {
    const unwrapped = stripParentheses(expression);
    return unwrapped.kind === "variable" && unwrapped.name === node.keyName && unwrapped.name !== node.valueName;
  };
  const sortsAfter =
    node.groups &&
    isKeySymbol(node.value) &&
    context.isKnownAndUnmarked(node) &&
    isKeyedInput(node.collection, context);
  const result = context.declare(node.groups ? "groups" : "result", b.withLocation(node, b.object([]), "=>"));
  const stores = new StoreEmitter();
  emitForSites(
    node,
    context,
    {
      isOrdered: node.groups ? !sortsAfter : !context.isKnownAndUnmarked(node),
      maxSiteCount: Infinity,
      controlDependencies,
    },
    ({ context: inner, iteration }) => {
      const key = inner.storeInTemporary(lowerClauseOrContinue(node, "key", inner, controlDependencies), "key");
      const value = lowerValue(node.value, inner, getElementDemand(demand));
      const createCall = (store: typeof addToGroup | typeof setOwnProperty, item: b.JsExpression): b.JsExpression =>
        inner.callRuntime(store, result, key.expression, item);
      // The keys of a map stay distinct, even if they reach this loop through a producer.
      if (
        node.groups ||
        (iteration?.hasDistinctKeys && (key.expression === iteration.key.expression || isKeySymbol(keyNode)))
      )
        return stores.add(inner, value, (item) =>
          b.expressionStatement(createCall(node.groups ? addToGroup : setOwnProperty, item)),
        );
      const shownKey = key.staticType.valueFlags & MARKED || controlDependencies.mayBeMarked ? [] : [key.expression];
      // In an untaken branch, the object keeps its type despite a duplicate key.
      const failing = inner.recoveryHandler ? inner.with({ handler: inner.recoveryHandler }) : inner;
      const failure = failing.createFailureStatements(inner.callRuntime(createDuplicateKeyFailure, ...shownKey), {
        span: keyNode,
      });
      stores.add(inner, value, (item) => b.ifStatement(b.not(createCall(setIfAbsent, item)), failure));
    },
  );
  const element = stores.finish(context, getElementDemand(demand));
  if (sortsAfter) context.emit(b.expressionStatement(context.callRuntime(sortGroups, result)));
  return {
    expression: result,
    staticType: createCollectionType("record", node.groups ? createCollectionType("array", element) : element),
  };
}

/** Whether `node` references map or untyped input, which is never a set. The code lowered to decide is discarded. */
function isKeyedInput(node: Expression, context: Context): boolean {
  return (
    isReference(node) &&
    ["map", "any"].includes(
      getInputType(lowerExpression(node, context.createNested({ isDuplicatedCode: true })))?.kind ?? "",
    )
  );
}

export function lowerFor(node: For, context: Context, demand: Demand): Operand {
  const controlDependencies = new ControlDependencyEmitter(context);
  return controlDependencies.applyTo(
    node.key
      ? lowerObjectFor(node, node.key, context, demand, controlDependencies)
      : collectElements(createForProducer(node, context, controlDependencies), context, demand),
  );
}
