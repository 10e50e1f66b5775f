// Resolves the provider of a resource, through `provider =`, `required_providers` and the dependency lock file.
import type { Limits } from "../../runtime/support/limit-options.js";
import type { FileSystem } from "../files/file-system.js";
import { joinPaths } from "../files/paths.js";
import {
  normalizeProviderSource,
  ProviderRegistry,
  readSchema,
  type ProviderSchemasOption,
} from "../schema/providers/registry.js";
import type { Argument, Body, Expression } from "../syntax/ast.js";
import { parseBody } from "../syntax/index.js";
import { decodeSource } from "../syntax/source-encoding.js";
import type { ProviderRequirement, Resource, ResourceProvider } from "./model.js";
import { getArgument, getBlocks, getStaticListItems } from "./settings.js";
import { decodeProviderConfiguration } from "./traversals.js";

const getString = (expression: Expression | undefined): string | undefined =>
  expression?.kind === "literal" && typeof expression.value === "string" ? expression.value : undefined;

/** Returns the versions in the lock file of `rootDirectory`, by normalized source. */
function readLockedVersions(
  fileSystem: FileSystem,
  rootDirectory: string,
  limits: Limits,
): Map<string, string | undefined> {
  const path = joinPaths(rootDirectory, ".terraform.lock.hcl");
  const blocks =
    fileSystem.kind(path) === "file" ? parseBody(decodeSource(fileSystem.read(path), path, limits), limits).blocks : [];
  return new Map(
    blocks
      .filter(({ type, labels }) => type === "provider" && labels.length === 1)
      .map((block) => [normalizeProviderSource(block.labels[0]), getString(getArgument(block, "version"))]),
  );
}

/** The lock file is read when a schema with a version is first needed. */
export function createProviderRegistry(
  fileSystem: FileSystem,
  rootDirectory: string,
  option: ProviderSchemasOption | undefined,
  limits: Limits,
): ProviderRegistry {
  let versions: Map<string, string | undefined> | undefined;
  return new ProviderRegistry(option, (source) =>
    (versions ??= readLockedVersions(fileSystem, rootDirectory, limits)).get(source),
  );
}

/** Returns the entries of `required_providers` in a file. */
export function getRequirements({ blocks }: Body): Argument[] {
  return blocks
    .filter(({ type }) => type === "terraform")
    .flatMap((block) => getBlocks(block, "required_providers"))
    .flatMap(({ body }) => body.arguments);
}

/** An entry is an object, or only a version constraint. */
function decodeRequirement(entry: Argument): ProviderRequirement {
  const { name, value } = entry;
  const getItem = (itemName: string): Expression | undefined =>
    value.kind === "object" ? value.items.find(({ key }) => getString(key) === itemName)?.value : undefined;
  return {
    source: normalizeProviderSource(getString(getItem("source")) ?? name),
    version: getString(getItem("version") ?? value),
    aliases: getStaticListItems(getItem("configuration_aliases")).map(decodeProviderConfiguration),
    span: entry,
  };
}

/** The providers of one module, by their local names. */
export class ModuleProviders {
  readonly requirements = new Map<string, ProviderRequirement>();

  constructor(private readonly registry: ProviderRegistry) {}

  /** Adds entries of `required_providers`. A later entry replaces an earlier one. */
  addRequirements(entries: readonly Argument[]): void {
    for (const entry of entries) this.requirements.set(entry.name, decodeRequirement(entry));
  }

  getSource(localName: string): string {
    return this.requirements.get(localName)?.source ?? normalizeProviderSource(localName);
  }

  /** `localName` is from the `provider` argument. Without one, the first word of `type` implies it. */
  resolve(mode: Resource["mode"], type: string, localName = type.split("_")[0]): ResourceProvider {
    const source = this.getSource(localName);
    const resolved = this.registry.getProvider(source);
    return { localName, source, resolved, schema: readSchema(() => resolved?.schema.getSchema(mode, type)) };
  }
}
