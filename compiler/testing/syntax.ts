// Reads test and mock files, and decodes the static syntax that their blocks share.
import { formatInstanceKey } from "../../runtime/module/address.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import { compareStrings } from "../../runtime/support/strings.js";
import { getArgument, unquoteReference } from "../config/settings.js";
import { getStaticKey } from "../config/traversals.js";
import { collectErrors } from "../diagnostics/collect-errors.js";
import { createStaticReferenceRequiredError } from "../diagnostics/messages/declarations.js";
import { createDuplicateTestBlockError, createInvalidKeywordError } from "../diagnostics/messages/tests.js";
import type { FileSystem } from "../files/file-system.js";
import { joinPaths } from "../files/paths.js";
import { findBlockErrors, type BodySchema } from "../schema/body-schema.js";
import { parseJsonBody } from "../schema/json-body.js";
import type { Block, Expression } from "../syntax/ast.js";
import { parseBody } from "../syntax/index.js";
import { toStaticReference } from "../syntax/references.js";
import { decodeSource } from "../syntax/source-encoding.js";
import { createSyntheticNode, getHeaderSpan } from "../syntax/synthetic-nodes.js";
import type { SuiteContext } from "./context.js";

/** Returns the sorted paths of the files in `subdirectory` that match `pattern`, relative to the module's directory. */
export function listFiles({ fileSystem, directory }: SuiteContext, subdirectory: string, pattern: RegExp): string[] {
  const listedDirectory = joinPaths(directory, subdirectory);
  if (fileSystem.kind(listedDirectory) !== "directory") return [];
  return fileSystem
    .list(listedDirectory)
    .filter((name) => pattern.test(name) && fileSystem.kind(joinPaths(listedDirectory, name)) === "file")
    .map((name) => joinPaths(subdirectory, name))
    .sort(compareStrings);
}

/** Returns the file at `path` as one block, and throws each disagreement with `schema`. */
export function readFileBlock(fileSystem: FileSystem, path: string, schema: BodySchema, limits: Limits): Block {
  const file = decodeSource(fileSystem.read(path), path, limits);
  const body = path.endsWith(".json") ? parseJsonBody(file, schema, limits) : parseBody(file, limits);
  const block = createSyntheticNode(body, { kind: "block", type: "file", labels: [], headerEnd: body.start, body });
  collectErrors((diagnostics) => {
    for (const error of findBlockErrors(block, { blocks: { file: schema } }, false)) diagnostics.add(error);
  });
  return block;
}

/** Returns the argument `name`, which must be one of `keywords`, or undefined if it is absent. */
export function decodeKeyword<const Keyword extends string>(
  block: Block,
  name: string,
  keywords: readonly Keyword[],
): Keyword | undefined {
  const expression = getArgument(block, name);
  if (!expression) return undefined;
  const keyword = keywords.find((candidate) => expression.kind === "variable" && expression.name === candidate);
  if (!keyword) throw createInvalidKeywordError(expression, name, keywords);
  return keyword;
}

/** Returns the address that `expression` spells, in canonical form, such as `module.a["x"].aws_vpc.this[0]`. */
export function decodeAddress(expression: Expression): string {
  const reference = toStaticReference(unquoteReference(expression));
  if (!reference) throw createStaticReferenceRequiredError(expression);
  const steps = reference.steps.map((step) =>
    step.kind === "attribute" ? `.${step.name}` : formatInstanceKey(getStaticKey(step)),
  );
  return (reference.root.name + steps.join("")).replace(/^resource\./, "");
}

export const removeInstanceKeys = (address: string): string => address.replace(/\[(?:\d+|"(?:[^"\\]|\\.)*")\]/g, "");

/** Adds the entry that `block` declares, or throws if `entries` has `key` already. */
export function addUniqueEntry<Entry>(entries: Map<string, Entry>, key: string, entry: Entry, block: Block): void {
  if (entries.has(key)) throw createDuplicateTestBlockError(getHeaderSpan(block), block.type, key);
  entries.set(key, entry);
}
