import type { HclFunction } from "../../runtime/functions/core/define.js";
import { stripCoreNamespace } from "../syntax/traversal.js";
import { createRuntimeExportTable, type RuntimeExportTable } from "./runtime-exports.js";
import type { FunctionTraits } from "./traits.js";

/**
 * Built-in functions that load together. No phase imports a group, so `hcl2js/lazy` loads only those that a source
 * calls. `Rule` is a parameter because its hooks have types of later phases.
 */
export interface FunctionGroup<Rule extends FunctionTraits = FunctionTraits> {
  /** Namespaces by their path below `hcl2js/runtime/functions/`. Every export with a signature is a built-in function. */
  readonly modules: Readonly<Record<string, object>>;
  /** By function name. A function with no rule is compiled from its signature alone. */
  readonly rules?: Readonly<Record<string, Rule>>;
}

export interface BuiltIn<Rule extends FunctionTraits = FunctionTraits> {
  readonly definition: HclFunction;
  readonly rule: Rule;
}

/** The built-in functions that a compilation can call. It is immutable, so compilations can share one. */
export class FunctionRegistry {
  readonly builtIns: ReadonlyMap<string, BuiltIn>;
  /** The exports of the groups' modules. */
  readonly runtimeExports: readonly RuntimeExportTable[];
  /** Resolves a name that is not in `builtIns`. */
  readonly getFallback?: (name: string) => BuiltIn | undefined;

  constructor(groups: readonly FunctionGroup[] = []) {
    const builtIns = new Map<string, BuiltIn>();
    const runtimeExports: RuntimeExportTable[] = [];
    for (const { modules, rules } of groups) {
      for (const [path, namespace] of Object.entries(modules)) {
        runtimeExports.push(createRuntimeExportTable(`functions/${path}`, namespace));
        for (const definition of Object.values(namespace)) {
          if (typeof definition !== "function" || !("signature" in definition)) continue;
          const { name } = definition.signature;
          const rule = rules?.[name] ?? {};
          builtIns.set(name, { definition, rule });
        }
      }
    }
    this.builtIns = builtIns;
    this.runtimeExports = runtimeExports;
  }

  /** `name` may have the `core::` prefix. */
  get(name: string): BuiltIn | undefined {
    return this.builtIns.get(stripCoreNamespace(name)) ?? this.getFallback?.(name);
  }

  /** Returns a registry that also has `functions`, which are those of one source. */
  extend(functions: ReadonlyMap<string, BuiltIn>): FunctionRegistry {
    if (functions.size === 0) return this;
    return Object.assign(new FunctionRegistry(), this, { builtIns: new Map([...this.builtIns, ...functions]) });
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }
}
