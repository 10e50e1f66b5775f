import type { LoadHookSync, ResolveHookSync } from "node:module";
import { fileURLToPath } from "node:url";
import { HclError } from "../../runtime/support/error.js";
import { buildImport, emitWarnings, withInlineMap } from "./build.js";
import { formatDiagnostics, toBundlerMessage } from "./bundler-message.js";
import { parseRequest, RUNTIME_ID, type Request } from "./request.js";

function parseRequestUrl(url: string | undefined): Request | undefined {
  if (!url?.startsWith("file:")) return undefined;
  return parseRequest(fileURLToPath(url) + new URL(url).search);
}

export const resolve: ResolveHookSync = (specifier, context, nextResolve) => {
  // A source may be outside the application's directory, from where `hcl2js` does not resolve.
  if (RUNTIME_ID.test(specifier) && parseRequestUrl(context.parentURL))
    return nextResolve(specifier, { ...context, parentURL: import.meta.url });
  const request = context.conditions.includes("require") ? parseRequest(specifier) : undefined;
  if (!request?.isModule) return nextResolve(specifier, context);
  // `require` resolves and caches by file name, so the query is encoded as a part of the path.
  return { url: `${nextResolve(request.file, context).url}%3Fmodule` };
};

export const load: LoadHookSync = (url, context, nextLoad) => {
  const request = parseRequestUrl(url);
  // `require("./a.tf.json")` and `with { type: "json" }` load JSON as data, as they do without the hooks.
  const isJsonRequire = context.conditions.includes("require") && url.endsWith(".json");
  if (!request || isJsonRequire || context.importAttributes?.type) return nextLoad(url, context);
  const build = buildImport(request, {});
  emitWarnings(build);
  const { disk, result } = build;
  if (!(result instanceof HclError)) return { format: "module", source: withInlineMap(result), shortCircuit: true };
  const { location } = toBundlerMessage(result, disk.root);
  const frame = location ? `${location.file}:${location.line}:${location.column}` : request.file;
  throw Object.assign(result, { stack: `${result.name}: ${formatDiagnostics(result)}\n    at ${frame}` });
};
