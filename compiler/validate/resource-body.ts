import type { HclError } from "../../runtime/support/error.js";
import type { Resource, ResourceBody } from "../config/index.js";
import { isTerraformData, STORE_ARGUMENTS, TERRAFORM_DATA_ARGUMENTS } from "../config/terraform-data.js";
import {
  createDuplicateBlockError,
  createUnsupportedArgumentError,
  createUnsupportedBlockError,
} from "../diagnostics/messages/declarations.js";
import { createBlockConflictError } from "../diagnostics/messages/modules.js";
import type { Span } from "../syntax/ast.js";
import { findSchemaErrors } from "./provider-schema.js";

function* findTerraformDataErrors(body: ResourceBody, names = TERRAFORM_DATA_ARGUMENTS): Generator<HclError> {
  for (const argument of body.arguments)
    if (!names.includes(argument.name)) yield createUnsupportedArgumentError(argument, argument.name, names);
  let firstStore: Span | undefined;
  for (const { span, type, dynamic, body: blockBody } of body.blocks) {
    if (type !== "store" || names === STORE_ARGUMENTS)
      yield createUnsupportedBlockError(span, type, [], names.includes(type));
    else if (!dynamic && (firstStore ??= span) !== span) yield createDuplicateBlockError(span, type, firstStore);
    else yield* findTerraformDataErrors(blockBody, STORE_ARGUMENTS);
  }
}

function* findBlockConflicts(body: ResourceBody): Generator<HclError> {
  if (body.blocks.length === 0) return;
  const argumentNames = new Set(body.arguments.map(({ name }) => name));
  for (const block of body.blocks) {
    if (argumentNames.has(block.type)) yield createBlockConflictError(block.span, block.type);
    else yield* findBlockConflicts(block.body);
  }
}

/** Yields the errors in the argument and block names of `resource` that are certain. */
export function findBodyErrors(resource: Resource): Iterable<HclError> {
  if (isTerraformData(resource)) return findTerraformDataErrors(resource.body);
  const schemaErrors = resource.provider.resolved?.isExact ? findSchemaErrors(resource) : [];
  return schemaErrors.length > 0 ? schemaErrors : findBlockConflicts(resource.body);
}
