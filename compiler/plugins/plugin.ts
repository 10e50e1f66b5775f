import { createUnplugin, type UnpluginOptions } from "unplugin";
import type { Plugin as VitePlugin } from "vite";
import { setUpEsbuild } from "./esbuild-hooks.js";
import { withAbsoluteImports, type PluginOptions } from "./options.js";
import { createBuildHooks, filterLog, resolveImport } from "./rollup-hooks.js";
import { createServerHooks } from "./vite-hooks.js";
import { createWebpackHooks } from "./webpack-hooks.js";

const name = "hcl2js";

function createVitePlugins(options: PluginOptions): UnpluginOptions[] {
  // `dedupe` resolves the runtime from the application's root, even for a source outside it.
  const config: VitePlugin["config"] = () => ({ resolve: { dedupe: [name] } });
  return [
    { name, enforce: "pre", vite: { apply: "build", config, ...(createBuildHooks(options) as Partial<VitePlugin>) } },
    { name, enforce: "pre", vite: { apply: "serve", config, ...createServerHooks(options) } },
  ];
}

export const plugin = createUnplugin<PluginOptions | undefined>((userOptions = {}, { framework }) => {
  const options = withAbsoluteImports(userOptions);
  switch (framework) {
    case "vite":
      return createVitePlugins(options);
    case "esbuild":
      return { name, esbuild: { setup: (esbuild) => setUpEsbuild(esbuild, options) } };
    case "webpack":
    case "rspack":
      return { name, ...createWebpackHooks(options) };
    default:
      return {
        name,
        rollup: { resolveId: { order: "pre", handler: resolveImport }, onLog: filterLog, ...createBuildHooks(options) },
      };
  }
});
