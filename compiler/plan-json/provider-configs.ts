// The `provider_config` of a plan, and the key in it of each resource's provider configuration.
import { setOwnProperty } from "../../runtime/support/records.js";
import type { Value } from "../../runtime/values/model.js";
import type { ModuleConfigNode, Resource } from "../config/index.js";
import { getModuleAddress } from "../planner/address.js";
import type { ExpressionEncoder } from "./expressions.js";
import { omitEmptyFields, type JsonObject } from "./values.js";
import { formatVersionConstraints } from "./version-constraints.js";

/** Returns the fully qualified address of a normalized `source`. */
export function formatProviderName(source: string, { tree }: ModuleConfigNode): string {
  if (source === "hashicorp/terraform") return "terraform.io/builtin/terraform";
  const defaultHost = tree.dialect === "opentofu" ? "registry.opentofu.org" : "registry.terraform.io";
  return source.split("/").length > 2 ? source : `${defaultHost}/${source}`;
}

interface ProviderUse {
  readonly source: string;
  /** The key of the entry that configures the provider, which may be of an ancestor module. */
  readonly key: string;
}

/** Returns the source of each provider configuration that a module declares or implies, by its address in the module. */
function listProviderSources({ module }: ModuleConfigNode): Map<string, string> {
  const sources = new Map<string, string>();
  for (const { providerConfiguration, provider } of module.resources.values())
    sources.set(providerConfiguration, provider.source);
  for (const [name, { source, aliases }] of module.requiredProviders)
    for (const address of [name, ...aliases]) sources.set(address, source);
  for (const [address, { source }] of module.providerConfigs) sources.set(address, source);
  return sources;
}

export class ProviderConfigTable {
  readonly entries: JsonObject = {};
  readonly #uses = new Map<ModuleConfigNode, Map<string, ProviderUse>>();

  /** Returns the key of the configuration that `config` is passed, or inherits, as `address`. */
  #findInheritedKey({ caller }: ModuleConfigNode, address: string, source: string): string | undefined {
    if (!caller) return undefined;
    const callerAddress = caller.call.providers.get(address) ?? address;
    const use = this.#uses.get(caller.scope)!.get(callerAddress);
    if (!use) return this.#findInheritedKey(caller.scope, callerAddress, source);
    return use.source === source ? use.key : undefined;
  }

  #addEntry(config: ModuleConfigNode, address: string, source: string, expressions: JsonObject): string {
    const { providerConfigs, requiredProviders } = config.module;
    const [name] = address.split(".");
    const block = providerConfigs.get(address);
    const moduleAddress = getModuleAddress(config);
    const key = moduleAddress ? `${moduleAddress}:${address}` : address;
    const entry = omitEmptyFields({
      name: block ? name : address,
      full_name: formatProviderName(source, config),
      alias: block?.alias,
      version_constraint: formatVersionConstraints([requiredProviders.get(name)?.version, block?.version]),
      module_address: moduleAddress,
      expressions,
    });
    setOwnProperty<Value>(this.entries, key, entry);
    return key;
  }

  /** Call it for a module before its children. */
  addModule(config: ModuleConfigNode, encoder: ExpressionEncoder): void {
    const uses = new Map<string, ProviderUse>();
    for (const [address, source] of listProviderSources(config)) {
      const block = config.module.providerConfigs.get(address);
      const expressions = block ? encoder.encodeBody(block.body) : {};
      // An empty block only declares a configuration that the caller may pass.
      const mayInherit =
        !block || (Object.keys(expressions).length === 0 && config.caller?.call.providers.has(address));
      const inheritedKey = mayInherit ? this.#findInheritedKey(config, address, source) : undefined;
      uses.set(address, { source, key: inheritedKey ?? this.#addEntry(config, address, source, expressions) });
    }
    this.#uses.set(config, uses);
  }

  getKey(config: ModuleConfigNode, { providerConfiguration }: Resource): string {
    return this.#uses.get(config)!.get(providerConfiguration)!.key;
  }
}
