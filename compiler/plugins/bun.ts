// A plugin for `Bun.plugin` and `Bun.build`.
import { HclError } from "../../runtime/support/error.js";
import { buildImport, emitWarnings, withInlineMap } from "./build.js";
import { formatDiagnostics } from "./bundler-message.js";
import { withAbsoluteImports, type PluginOptions } from "./options.js";
import { parseRequest, SOURCE_ID } from "./request.js";

export type { PluginOptions };

/** The part of Bun's `PluginBuilder` that the plugin uses. */
interface PluginBuilder {
  onLoad(
    constraints: { filter: RegExp },
    callback: (source: { path: string; suffix?: string }) => { contents: string; loader: "js" } | undefined,
  ): unknown;
}

export default function hcl2js(userOptions: PluginOptions = {}): { name: string; setup(builder: PluginBuilder): void } {
  const options = withAbsoluteImports(userOptions);
  return {
    name: "hcl2js",
    setup(builder) {
      builder.onLoad({ filter: SOURCE_ID }, ({ path, suffix = "" }) => {
        const request = parseRequest(path + suffix);
        if (!request) return undefined;
        const build = buildImport(request, options);
        emitWarnings(build);
        if (build.result instanceof HclError) throw new Error(formatDiagnostics(build.result));
        return { contents: withInlineMap(build.result), loader: "js" };
      });
    },
  };
}
