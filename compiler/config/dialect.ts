// Selects Terraform's or OpenTofu's language. Modules are decoded with the union of both, because a `.tofu` file in a
// descendant can still change the dialect. OpenTofu's additions are rejected once the whole tree is loaded.
import type { HclError } from "../../runtime/support/error.js";
import * as messages from "../diagnostics/messages/dialects.js";
import type { FileSystem } from "../files/file-system.js";
import { joinPaths } from "../files/paths.js";
import type { Block, Expression } from "../syntax/ast.js";
import { toStaticReference } from "../syntax/references.js";
import { getHeaderSpan } from "../syntax/synthetic-nodes.js";
import type { Dialect } from "./model.js";
import { getArgument, getBlocks } from "./settings.js";

const LOCKED_REGISTRY = /^\s*provider\s+"registry\.(terraform\.io|opentofu\.org)\//gm;

/** Returns the dialect that `option` or else the lock file names. If it is undefined, the file extensions decide. */
export function getDeclaredDialect(
  fileSystem: FileSystem,
  rootDirectory: string,
  option: Dialect | undefined,
): Dialect | undefined {
  if (option === "terraform" || option === "opentofu") return option;
  if (option !== undefined) throw messages.createInvalidDialectError(option);
  const path = joinPaths(rootDirectory, ".terraform.lock.hcl");
  if (fileSystem.kind(path) !== "file") return undefined;
  const content = fileSystem.read(path);
  const text = typeof content === "string" ? content : new TextDecoder().decode(content);
  const hosts = Array.from(text.matchAll(LOCKED_REGISTRY), ([, host]) => host);
  if (hosts.length === 0) return undefined;
  // OpenTofu can also install from Terraform's registry, if a source names it.
  return hosts.includes("opentofu.org") ? "opentofu" : "terraform";
}

function listProviderReferences(block: Block): Expression[] {
  const argument = getArgument(block, block.type === "module" ? "providers" : "provider");
  if (!argument) return [];
  return argument.kind === "object" ? argument.items.map(({ value }) => value) : [argument];
}

/** Yields Terraform's error for each construct in the top-level `block` that only OpenTofu accepts. */
export function* findOpenTofuSyntax(block: Block): Generator<HclError> {
  const forEach = getArgument(block, "for_each");
  if (block.type === "terraform") {
    for (const child of getBlocks(block, "encryption")) yield messages.createEncryptionError(getHeaderSpan(child));
  } else if (block.type === "provider") {
    if (forEach) yield messages.createProviderForEachError(forEach);
  } else if (block.type === "import") {
    const target = getArgument(block, "to");
    if (target && !forEach && !toStaticReference(target)) yield messages.createComputedImportKeyError(target);
  } else if (["resource", "data", "ephemeral", "module"].includes(block.type)) {
    for (const lifecycle of getBlocks(block, "lifecycle")) {
      const enabled = getArgument(lifecycle, "enabled");
      if (block.type === "module") yield messages.createModuleLifecycleError(getHeaderSpan(lifecycle));
      else if (enabled) yield messages.createEnabledError(enabled);
    }
    for (const reference of listProviderReferences(block))
      if (reference.kind === "index") yield messages.createProviderKeyError(reference);
  }
}
