// Terraform resolves the references in a dynamic block's `content` only when the block expands to at least one element.
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { getCollectionEntries } from "../../runtime/operations/loops.js";
import { HclError } from "../../runtime/support/error.js";
import type { Value } from "../../runtime/values/model.js";
import type { Expression, Span } from "../syntax/ast.js";
import { createReference, findReferences, type Reference } from "../syntax/references.js";
import type { ModuleConfigNode, NestedBlock, ReferenceContext, Resource, ResourceBody } from "./model.js";
import { resolveReference } from "./resolve.js";

export interface InvalidReference {
  readonly error: HclError;
  readonly span: Span;
}

/** Maps a dynamic block to the first invalid reference in its content. A nested dynamic block has its own entry. */
export type InvalidBlocks = ReadonlyMap<NestedBlock, InvalidReference>;

/** Returns the error that resolving `reference` in `context` throws, if any. */
function findReferenceError(reference: Reference, context: ReferenceContext): HclError | undefined {
  try {
    resolveReference(reference, context);
    return undefined;
  } catch (error) {
    if (error instanceof HclError) return error;
    throw error;
  }
}

/** Returns the context of the body of `block`, given the `context` of the block itself. */
export function enterBlock({ dynamic }: NestedBlock, context: ReferenceContext): ReferenceContext {
  return dynamic ? { ...context, iterators: [...(context.iterators ?? []), dynamic.iterator] } : context;
}

/** The result depends only on the declarations of the resource's module, which all calls of that module share. */
const invalidBlocksByResource = new WeakMap<Resource, InvalidBlocks>();

export function findInvalidBlocks(resource: Resource, scope: ModuleConfigNode): InvalidBlocks {
  return invalidBlocksByResource.getOrInsertComputed(resource, () => {
    const invalidBlocks = new Map<NestedBlock, InvalidReference>();
    function searchBody(body: ResourceBody, context: ReferenceContext, dynamicBlock?: NestedBlock): void {
      if (dynamicBlock) {
        for (const reference of body.arguments.flatMap(({ value }) => findReferences(value))) {
          if (invalidBlocks.has(dynamicBlock)) break;
          const error = findReferenceError(reference, context);
          if (error) invalidBlocks.set(dynamicBlock, { error, span: reference.node });
        }
      }
      for (const block of body.blocks)
        searchBody(block.body, enterBlock(block, context), block.dynamic ? block : dynamicBlock);
    }
    searchBody(resource.body, { scope, expansion: resource.expansion, check: resource.check });
    return invalidBlocks;
  });
}

/**
 * Returns `reference` if it is valid, and otherwise its prefix that names a declared object, if any: `aws_vpc.main` for
 * an `aws_vpc.main.id` that lacks an instance key.
 */
export function findValidPrefix(reference: Reference, context: ReferenceContext): Reference | undefined {
  const { root, steps } = reference;
  const prefixes = [steps.slice(0, 2), steps.slice(0, 1)].map((prefix) => createReference(root, prefix));
  return [reference, ...prefixes].find((candidate) => !findReferenceError(candidate, context));
}

function isKnownNonEmpty(collection: Value | undefined): boolean {
  if (collection === undefined) return false;
  const elements = getCollectionEntries(collection, false);
  return !(elements instanceof EvaluationFailure) && elements.values.length > 0;
}

/**
 * Validates the content of each dynamic block whose `for_each` has elements during Terraform's validation, which
 * happens even if `resource` has no instances. `evaluate` returns an expression's value in that pass, if it has one,
 * and throws its error. It is not called for an expression that reads an iterator.
 */
export function validateDynamicBlocks(
  resource: Resource,
  scope: ModuleConfigNode,
  evaluate: (expression: Expression) => Value | undefined,
): void {
  const invalidBlocks = findInvalidBlocks(resource, scope);
  function validateBody(body: ResourceBody, context: ReferenceContext): void {
    const evaluateInBody = (expression: Expression): Value | undefined =>
      findReferences(expression).some(({ root }) => context.iterators?.includes(root.name))
        ? undefined
        : evaluate(expression);
    if (context.iterators) for (const { value } of body.arguments) evaluateInBody(value);
    for (const block of body.blocks) {
      if (block.dynamic && !isKnownNonEmpty(evaluateInBody(block.dynamic.forEach))) continue;
      if (invalidBlocks.has(block)) throw invalidBlocks.get(block)!.error;
      validateBody(block.body, enterBlock(block, context));
    }
  }
  validateBody(resource.body, { scope });
}
