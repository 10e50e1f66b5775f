import { resolve } from "node:path";
import type { SourceOptions } from "../api/source.js";

export interface PluginOptions extends Omit<SourceOptions, "inProcess"> {
  /** The directory to which file functions are confined, and to which `include` is relative. */
  readonly root?: string;
  /** Writes the types of each import beside its source, where TypeScript's `allowArbitraryExtensions` finds them. */
  readonly declarations?: boolean;
}

/** Resolves relative host function imports from the current directory, since sources are in many directories. */
export function withAbsoluteImports(options: PluginOptions): PluginOptions {
  if (!options.functions) return options;
  const functions = Object.entries(options.functions).map(([name, host]) => {
    if (!host?.import || !/^\.\.?\//.test(host.import.from)) return [name, host];
    return [name, { ...host, import: { ...host.import, from: resolve(host.import.from) } }];
  });
  return { ...options, functions: Object.fromEntries(functions) };
}
