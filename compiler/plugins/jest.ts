// A transformer for Jest. It returns ES modules, which Jest runs under `--experimental-vm-modules`.
import { hash } from "node:crypto";
import { HclError } from "../../runtime/support/error.js";
import { listConfigurationFiles } from "../config/module.js";
import { buildImport, emitWarnings, type Build, type Output } from "./build.js";
import { formatDiagnostics } from "./bundler-message.js";
import { withAbsoluteImports, type PluginOptions } from "./options.js";

export interface JestOptions extends PluginOptions {
  /**
   * What an import of a `.tf` file compiles, since Jest does not tell a transformer whether it has `?module`. By
   * default the directory, and an import without `?module` throws if that is more than the one file.
   */
  readonly moduleScope?: "directory" | "file";
}

export interface JestTransformer {
  getCacheKey(text: string, file: string, options: { configString: string; instrument: boolean }): string;
  process(text: string, file: string): Output;
}

/** Appended to the code, so that it moves no mapping. */
const MODULE_QUERY_CHECK = `
if (!new URL(import.meta.url).searchParams.has("module"))
  throw new Error("The directory of this .tf file has other .tf files. Import it with ?module, or set moduleScope in the options of hcl2js/jest.");
`;

function createTransformer({ moduleScope, ...userOptions }: JestOptions = {}): JestTransformer {
  const options = withAbsoluteImports(userOptions);
  const builds = new Map<string, Build>();

  function transformFile(file: string): Output {
    const isModule = /\.(?:tf|tofu)$/.test(file) && moduleScope !== "file";
    if (builds.get(file)?.disk.hasChanged()) builds.delete(file);
    const { disk, result } = builds.getOrInsertComputed(file, () => {
      const build = buildImport({ file, isModule }, options);
      emitWarnings(build);
      return build;
    });
    if (result instanceof HclError) throw Object.assign(result, { stack: formatDiagnostics(result) });
    const isAmbiguous = isModule && !moduleScope && listConfigurationFiles(disk, disk.directory).length > 1;
    return isAmbiguous ? { ...result, code: result.code + MODULE_QUERY_CHECK } : result;
  }

  return {
    // The output depends on files that Jest does not know of, such as child modules and templates.
    getCacheKey: (_text, file, { configString, instrument }) =>
      hash("sha256", JSON.stringify([transformFile(file), configString, instrument])).slice(0, 32),
    process: (_text, file) => transformFile(file),
  };
}

export default { createTransformer };
