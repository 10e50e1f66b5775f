import { dirname, relative } from "node:path";
import type { PartialMessage, PluginBuild } from "esbuild";
import { HclError } from "../../runtime/support/error.js";
import { buildImport, withInlineMap } from "./build.js";
import { toBundlerMessage, type BundlerMessage } from "./bundler-message.js";
import type { PluginOptions } from "./options.js";
import { parseRequest, RUNTIME_ID, SOURCE_ID } from "./request.js";

function toEsbuildMessage({ text, location }: BundlerMessage, workingDirectory: string): PartialMessage {
  if (!location) return { text };
  const { file, line, column, lineText = "" } = location;
  // esbuild counts columns in bytes, from 0.
  const before = [...new Intl.Segmenter().segment(lineText)].slice(0, column - 1).map(({ segment }) => segment);
  const bytes = lineText ? Buffer.byteLength(before.join("")) : column - 1;
  return { text, location: { file: relative(workingDirectory, file), line, column: bytes, lineText } };
}

/** unplugin's `load` hook cannot tell esbuild of directories to watch, nor of the files that a failed build read. */
export function setUpEsbuild(esbuild: PluginBuild, options: PluginOptions): void {
  // A source may be outside the application's directory, from where `hcl2js` does not resolve.
  esbuild.onResolve({ filter: RUNTIME_ID }, ({ path, importer, kind }) =>
    SOURCE_ID.test(importer) ? esbuild.resolve(path, { kind, resolveDir: import.meta.dirname }) : undefined,
  );

  esbuild.onLoad({ filter: SOURCE_ID, namespace: "file" }, ({ path, suffix, with: attributes }) => {
    const request = parseRequest(path + suffix);
    // TypeScript requires `with { type: "json" }` under `--module nodenext`, and the import still needs its types.
    if (!request || (attributes.type && !(attributes.type === "json" && path.endsWith(".tfvars.json"))))
      return undefined;
    const { disk, result, warnings = [] } = buildImport(request, options);
    // A missing path may be created as either a file or a directory.
    const watched = {
      watchFiles: [...disk.readFiles, ...disk.missingPaths],
      watchDirs: [...disk.readDirectories, ...disk.missingPaths.map((missing) => dirname(missing))],
    };
    const workingDirectory = esbuild.initialOptions.absWorkingDir ?? process.cwd();
    const toMessage = (error: HclError): PartialMessage => ({
      ...toEsbuildMessage(toBundlerMessage(error, disk.root), workingDirectory),
      detail: error,
    });
    if (result instanceof HclError) return { ...watched, errors: result.diagnostics.map(toMessage) };
    return { ...watched, warnings: warnings.map(toMessage), contents: withInlineMap(result), loader: "js" };
  });
}
