// Checks a resource's body against its provider's schema. A disagreement is an error only if the schema is exact.
import { attachLocation } from "../../runtime/errors/attach-location.js";
import { convertField, findBlockCountError } from "../../runtime/module/arguments.js";
import type { BlockDescriptor } from "../../runtime/module/descriptors.js";
import { markAsWarning, type HclError } from "../../runtime/support/error.js";
import { getOwnProperty } from "../../runtime/support/records.js";
import type { Value } from "../../runtime/values/model.js";
import { describeResource, getBlockLimits } from "../config/block-descriptors.js";
import type { GraphNode, Resource, ResourceBody } from "../config/index.js";
import {
  createMissingArgumentError,
  createUnsupportedArgumentError,
  createUnsupportedBlockError,
} from "../diagnostics/messages/declarations.js";
import {
  createReadOnlyAttributeError,
  createSchemaWarning,
  createUnknownTypeError,
} from "../diagnostics/messages/provider-schemas.js";
import { createErrorAt, getLocation } from "../diagnostics/source-file.js";
import type { Expression, Span } from "../syntax/ast.js";

/** Returns what is known about the value of an expression before evaluation, or undefined. */
type StaticEvaluator = (expression: Expression) => Value | undefined;

function* findNameErrors(body: ResourceBody, span: Span, isLegacySdk: boolean): Generator<HclError> {
  const { attributes, blocks } = body.schema!;
  const blocksByType = Map.groupBy(body.blocks, ({ type }) => type);
  for (const argument of body.arguments) {
    const { name, value } = argument;
    const attribute = getOwnProperty(attributes, name);
    if (!attribute)
      yield createUnsupportedArgumentError(argument, name, Object.keys(attributes), Object.hasOwn(blocks, name));
    // Any expression but a literal may be null, which leaves the attribute unset.
    else if (
      !attribute.required &&
      !attribute.optional &&
      (value.kind === "number" || (value.kind === "literal" && value.value !== null))
    )
      yield createReadOnlyAttributeError(value, name, isLegacySdk);
  }
  for (const block of body.blocks) {
    if (block.body.schema) yield* findNameErrors(block.body, block.span, isLegacySdk);
    else
      yield createUnsupportedBlockError(
        block.span,
        block.type,
        Object.keys(blocks),
        Object.hasOwn(attributes, block.type),
      );
  }
  for (const [name, { required }] of Object.entries(attributes)) {
    if (required && !blocksByType.has(name) && !body.arguments.some((argument) => argument.name === name))
      yield createMissingArgumentError(span, name);
  }
  for (const [name, nested] of Object.entries(blocks)) {
    const written = blocksByType.get(name) ?? [];
    const limits = getBlockLimits(nested);
    const countError = !written.some(({ dynamic }) => dynamic) && findBlockCountError(limits, name, written.length);
    if (countError) yield createErrorAt(written[limits.maxItems || Infinity]?.span ?? span, ...countError);
  }
}

/** Skips dynamic blocks, whose iterators have no value before evaluation. */
function findTypeErrors(
  body: ResourceBody,
  { fields }: BlockDescriptor,
  path: string,
  evaluate: StaticEvaluator,
): HclError[] {
  const errors: HclError[] = [];
  for (const { name, value: expression } of body.arguments) {
    const value = evaluate(expression);
    if (value === undefined) continue;
    convertField(fields[name], value, `${path}.${name}`, (error) =>
      errors.push(attachLocation(error, getLocation(expression)) as HclError),
    );
  }
  const staticBlocks = body.blocks.filter(({ dynamic }) => !dynamic);
  return errors.concat(
    staticBlocks.flatMap(({ type, body: child }) =>
      findTypeErrors(child, fields[type].block!, `${path}.${type}`, evaluate),
    ),
  );
}

/** Returns the disagreements of `resource` with its schema. The types of arguments are checked only with `evaluate`. */
export function findSchemaErrors(resource: Resource, evaluate?: StaticEvaluator): HclError[] {
  const { mode, type, span, address, body, provider } = resource;
  const { resolved, schema, source } = provider;
  if (!resolved) return [];
  // Listing the names decompresses the whole provider, which is too slow for a warning.
  if (!schema)
    return [createUnknownTypeError(span, mode, type, source, resolved.isExact ? resolved.schema.listNames(mode) : [])];
  const errors = [...findNameErrors(body, span, schema.legacySdk)];
  return evaluate ? errors.concat(findTypeErrors(body, describeResource(resource)!, address, evaluate)) : errors;
}

/** Returns the disagreements of the resources in `order` with schemas that are not exact. */
export function findSchemaWarnings(order: readonly GraphNode[], evaluate?: StaticEvaluator): HclError[] {
  const resources = new Set(order.flatMap((node) => (node.kind === "resource" ? node.declaration : [])));
  return [...resources].flatMap((resource) => {
    const { resolved, source } = resource.provider;
    if (!resolved || resolved.isExact) return [];
    return findSchemaErrors(resource, evaluate).map((error) =>
      markAsWarning(createSchemaWarning(error, source, resolved.schema.version)),
    );
  });
}
