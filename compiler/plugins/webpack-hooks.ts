import type { UnpluginOptions } from "unplugin";
import type { Compiler, LoaderContext, RuleSetRule } from "webpack";
import { HclError } from "../../runtime/support/error.js";
import { buildImport, type Output } from "./build.js";
import { formatDiagnostics } from "./bundler-message.js";
import type { PluginOptions } from "./options.js";
import { parseRequest, RUNTIME_ID, SOURCE_ID, type Request } from "./request.js";

function configureCompiler(compiler: Compiler): void {
  // unplugin has just prepended its rule. Exclude `new URL("./main.tf", import.meta.url)`, which requests the file.
  (compiler.options.module.rules[0] as RuleSetRule).dependency = { not: ["url"] };

  // A source may be outside the application's directory, from where `hcl2js` does not resolve.
  compiler.hooks.normalModuleFactory.tap("hcl2js", (factory) => {
    factory.hooks.beforeResolve.tap("hcl2js", (data) => {
      if (RUNTIME_ID.test(data.request) && SOURCE_ID.test(data.contextInfo.issuer)) data.context = import.meta.dirname;
    });
  });
}

/** Compiles `request`, and reports its dependencies and warnings to `loaderContext`. Throws all of its errors as one. */
export function buildInLoader(loaderContext: LoaderContext<unknown>, request: Request, options: PluginOptions): Output {
  const { disk, result, warnings = [] } = buildImport(request, options);
  for (const file of disk.readFiles) loaderContext.addDependency(file);
  for (const directory of disk.readDirectories) loaderContext.addContextDependency(directory);
  for (const path of disk.missingPaths) loaderContext.addMissingDependency(path);
  for (const warning of warnings) loaderContext.emitWarning(Object.assign(warning, { hideStack: true }));
  if (!(result instanceof HclError)) return result;
  // The message has the locations and the source lines, which the compiler's stack trace would hide.
  const message = formatDiagnostics(result);
  throw Object.assign(result, { message, stack: message, hideStack: true });
}

/** For webpack and for Rspack, which has the same interface. */
export function createWebpackHooks(options: PluginOptions): Partial<UnpluginOptions> {
  return {
    webpack: configureCompiler,
    rspack: (compiler) => configureCompiler(compiler as unknown as Compiler),
    load: {
      filter: { id: SOURCE_ID },
      handler(id) {
        const request = parseRequest(id);
        if (!request) return null;
        const { loaderContext } = this.getNativeBuildContext!() as { loaderContext: LoaderContext<unknown> };
        return buildInLoader(loaderContext, request, options);
      },
    },
  };
}
