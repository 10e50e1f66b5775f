// The producers of existing sequences, of tuple constructors, and of several producers in a row.
import { anyType } from "../../../../runtime/values/types.js";
import type { Span } from "../../../diagnostics/source-file.js";
import type { Expression } from "../../../syntax/ast.js";
import { stripParentheses } from "../../../syntax/traversal.js";
import { createAnyType, createCollectionType, type StaticType } from "../../../types/static-type.js";
import { withDeclarationType } from "../../../types/unions.js";
import type { Context } from "../../core/context.js";
import type { Operand } from "../../core/operand.js";
import { emitLoop, type LoopOptions } from "../loop.js";
import { createLoopSite, matchProducer, type Producer, type ProducerOptions, type SiteVisitor } from "./producer.js";

/** Visits the values of `collection`, which must not be null. */
export function emitCollectionSites(
  context: Context,
  collection: Operand,
  span: Span,
  { isOrdered, valueHint = "item", node }: ProducerOptions & Pick<LoopOptions, "node">,
  visit: SiteVisitor,
): void {
  emitLoop(context, collection, { span, node, isOrdered, cost: 0, valueHint }, (iteration) =>
    visit(createLoopSite(iteration)),
  );
}

/** Returns the untyped `operand` after a check that it is an array (`kind` "list") or a plain object ("map"). */
export function narrowUntyped(operand: Operand, kind: "list" | "map", declaredElement?: StaticType): Operand {
  const { staticType } = operand;
  if (staticType.kind === "input")
    return { ...operand, staticType: { ...staticType, type: { kind, element: anyType }, nullable: false } };
  const element = withDeclarationType(createAnyType(staticType.valueFlags), declaredElement);
  return { ...operand, staticType: createCollectionType(kind === "list" ? "array" : "record", element) };
}

/** Returns the producer of a tuple with the elements of each of `producers` in turn. */
export function chainProducers(producers: readonly Producer[]): Producer {
  return {
    minSiteCount: producers.reduce((total, { minSiteCount }) => total + minSiteCount, 0),
    emit(context, options, visit) {
      const maxSiteCount = Math.floor((options.maxSiteCount ?? 0) / producers.length);
      for (const producer of producers)
        producer.emit(context, { ...options, maxSiteCount }, (site) => visit({ ...site, iteration: undefined }));
    },
  };
}

export function createTupleProducer(items: readonly Expression[]): Producer {
  return {
    minSiteCount: items.length,
    emit: (context, _, visit) => items.forEach((element) => visit({ context, element })),
  };
}

/** A longer tuple constructor is shorter as data than as one site per element. */
const MAX_UNROLLED_ITEM_COUNT = 32;

/** Like `matchProducer`, but also accepts a tuple constructor, which is worth unrolling next to other producers. */
export function matchNestedProducer(expression: Expression, context: Context): Producer | undefined {
  const node = stripParentheses(expression);
  return node.kind === "tuple" && node.items.length <= MAX_UNROLLED_ITEM_COUNT
    ? createTupleProducer(node.items)
    : matchProducer(node, context);
}
