// A webpack loader, for Turbopack, which runs loaders but no plugins.
import type { LoaderContext } from "webpack";
import { withAbsoluteImports, type PluginOptions } from "./options.js";
import { parseRequest } from "./request.js";
import { buildInLoader } from "./webpack-hooks.js";

export type { PluginOptions };

export default function loadSource(this: LoaderContext<PluginOptions>, text: string): void {
  const request = parseRequest(this.resourcePath + this.resourceQuery);
  // A rule also matches an import with `?raw`, whose result is the text.
  if (!request) return this.callback(null, `export default ${JSON.stringify(text)};`);
  const { code, map } = buildInLoader(this, request, withAbsoluteImports(this.getOptions()));
  this.callback(null, code, map as Parameters<typeof this.callback>[2]);
}
