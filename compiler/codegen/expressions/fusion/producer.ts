// Loop fusion. A producer emits the loops that compute the elements of a sequence, and its consumer emits code at each
// site where an element is ready, so the sequence itself is never allocated.
//
//   sum(values(clusters)[*].nodes)
//
//   for (const key in clusters) total += clusters[key].nodes;
//
// A `for`, a splat, and some functions are both consumers and producers, so chains of any length fuse.
import { consumeBudget } from "../../../../runtime/support/budget.js";
import type { Type } from "../../../../runtime/values/model.js";
import type { Span } from "../../../diagnostics/source-file.js";
import * as b from "../../../js/builders.js";
import type { Expression } from "../../../syntax/ast.js";
import { stripParentheses } from "../../../syntax/traversal.js";
import type { Context } from "../../core/context.js";
import type { Demand } from "../../core/demand.js";
import { createThrowingHandler } from "../../core/failure-handler.js";
import { emitHostConversion } from "../../core/host-conversion.js";
import { emitDeepValidation } from "../../core/input.js";
import { isConstant, type Operand } from "../../core/operand.js";
import { getFunctionRule } from "../calls/rule.js";
import { isReference, lowerExpression, lowerValue } from "../expression.js";
import { createForProducer } from "../for.js";
import { isLoopInvariant } from "../hoist.js";
import type { Iteration } from "../loop.js";
import { matchSplatProducer } from "./splat.js";

/** A position in the generated code at which one element of a sequence is available. */
export interface Site {
  readonly context: Context;
  /** An expression that the consumer must lower once in `context`, or an operand, which may be unvalidated input. */
  readonly element: Expression | Operand;
  /** Set if the site ends the body of the producer's only loop, so that `continue` skips just this element. */
  readonly iteration?: Iteration;
  /** Adds to the cost of each iteration of the enclosing loop. Unset if some iterations do not reach the site. */
  readonly addCost?: (cost: number) => void;
}

export interface ProducerOptions {
  /** Whether the consumer can observe the order of the elements. */
  readonly isOrdered: boolean;
  /** How often the consumer's code may be repeated. The default is the producer's `minSiteCount`. */
  readonly maxSiteCount?: number;
  /** What the consumer can observe of each element. The default is its exact type. */
  readonly demand?: Demand;
  /** The elements are conditions that are tested and never stored, as in `anytrue`. */
  readonly isPredicate?: boolean;
  /** The name for a variable that holds an element. */
  readonly valueHint?: string;
}

export type SiteVisitor = (site: Site) => void;

/** A list or tuple that is known, unmarked and not null. */
export interface Producer {
  /** The element type of a list. Undefined for a tuple. */
  readonly elementType?: Type;
  readonly minSiteCount: number;
  /** Set if each entry of this collection yields exactly one element, and `Site.iteration` has the entry's key. */
  readonly source?: Expression;
  /** Emits the loops into `context`, which has the bindings under which the producer was matched. */
  emit(context: Context, options: ProducerOptions, visit: SiteVisitor): void;
}

/** The `maxSiteCount` of a consumer whose code is a few statements. */
export const MAX_SMALL_SITE_COUNT = 4;

/** Returns the producer for `expression`, if it has one. Emits nothing. */
export function matchProducer(expression: Expression, context: Context): Producer | undefined {
  const node = stripParentheses(expression);
  if (!["for", "splat", "call"].includes(node.kind) || !context.isKnownAndUnmarked(node)) return undefined;
  if (node.kind === "for") return node.key ? undefined : createForProducer(node, context);
  if (node.kind === "splat") return matchSplatProducer(node, context);
  // A call without variables is folded instead.
  return node.kind === "call" && !node.expandsLast && context.analyze(node).freeVariables.size > 0
    ? getFunctionRule(context, node)?.matchProducer?.(node, context)
    : undefined;
}

/** Like `matchProducer`, but rejects a loop invariant, which is cheaper to compute once and store. */
export function matchFusibleProducer(node: Expression, context: Context): Producer | undefined {
  return isLoopInvariant(node, context) ? undefined : matchProducer(node, context);
}

/** Returns a context for code that is lowered only to read its static type, and then discarded. */
export const createProbeContext = (context: Context): Context =>
  context.createNested({ isDuplicatedCode: true, handler: createThrowingHandler() });

/** The maximum cost of a reference that is lowered twice. It bounds the compile time of nested index keys. */
export const MAX_PROBED_COST = 2;

/** Returns the operand of a short reference for its static type alone. A constant is left to constant folding. */
export function probeReference(node: Expression, context: Context): Operand | undefined {
  if (!isReference(node) || context.analyze(node).cost > MAX_PROBED_COST) return undefined;
  const operand = lowerExpression(node, createProbeContext(context));
  return isConstant(operand) ? undefined : operand;
}

/** Returns the element's expression without parentheses, unless it is already lowered. */
export const getElementNode = ({ element }: Site): Expression | undefined =>
  "kind" in element ? stripParentheses(element) : undefined;

/** Lowers the element of `site`, which may remain unvalidated input. */
export function lowerElement({ context, element }: Site, demand?: Demand): Operand {
  if (!("kind" in element)) return element;
  return (isLoopInvariant(element, context) ? lowerValue : lowerExpression)(element, context, demand);
}

/** Lowers and validates the element of `site`, as `lowerValue` does. */
export function lowerElementValue({ context, element }: Site, demand?: Demand): Operand {
  if ("kind" in element) return lowerValue(element, context, demand);
  return (demand === "hostResult" ? emitHostConversion : emitDeepValidation)(context, element);
}

export function createLoopSite(iteration: Iteration, element = iteration.value): Site {
  return { context: iteration.context, element, iteration, addCost: iteration.addCost };
}

/** Deducts `cost` from the budget for each element that reaches `site`: once before the loop, if possible. */
export function chargeSite({ context, addCost }: Site, cost: number, span: Span): void {
  if (addCost) return addCost(cost);
  const charge = context.callRuntime(consumeBudget, b.literal(Math.max(1, Math.round(cost))));
  context.emit(b.expressionStatement(b.withLocation(span, charge)));
}

/** Calls `visit` with a site that only the elements for which `test` holds reach. */
export function emitFilter(site: Site, test: b.JsExpression, visit: SiteVisitor): void {
  const { context, element, iteration } = site;
  if (iteration) {
    context.emitIf(b.not(test), b.continueStatement());
    return visit({ context, element, iteration: { ...iteration, isFiltered: true } });
  }
  const inner = context.createNested();
  visit({ context: inner, element });
  context.emitIf(test, inner.statements);
}

/**
 * Returns a function that emits the index of a site's element. It must be called once at every site, and the producer
 * must be ordered.
 */
export function createIndexEmitter(context: Context): (site: Site) => b.JsExpression {
  const nextIndex = context.declare("nextIndex", b.literal(0));
  return ({ context: inner, iteration }) =>
    iteration && !iteration.maySkip && !iteration.isFiltered
      ? iteration.index
      : inner.declare("index", b.increment(nextIndex));
}
