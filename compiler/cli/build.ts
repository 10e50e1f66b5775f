import { basename, dirname, resolve } from "node:path";
import { toHostValue } from "../../runtime/host/output.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import { compileSource } from "../api/source.js";
import { DiagnosticList } from "../diagnostics/diagnostic-list.js";
import { readJsonFile } from "../node/data-files.js";
import { DiskFileSystem, relativePath, resolveRealPath } from "../node/disk.js";
import { addHeader, serializeSourceMap } from "../node/generated-marker.js";
import { redactValues } from "../node/redact-errors.js";
import { waitUntilChanged } from "../node/watch.js";
import { isGeneratedFile, writeOutputs } from "../node/write.js";
import type { BodySchema } from "../schema/body-schema-option.js";
import { UsageError, type Arguments } from "./arguments.js";
import { getBuildEntries, type BuildEntry, type OutputPaths } from "./output-paths.js";
import {
  getDialectOption,
  getRootOption,
  getTargetOptions,
  parseLimitOptions,
  readHostFunctionImports,
  readProviderSchemas,
} from "./settings.js";
import { reportError, reportWarning, writeOutput } from "./terminal.js";
import { readConstants } from "./variables.js";

/** Source map paths are URLs, so `#`, `?`, `%` and whitespace must be percent-encoded. */
const encodePath = (path: string): string =>
  path.replace(/[\s"'#%:?\\]/g, (character) => encodeURIComponent(character).replace("'", "%27"));

const formatMapComment = ({ map }: OutputPaths): string => `//# sourceMappingURL=${encodePath(basename(map))}\n`;

/** Returns the path and text of each output. */
function compileOutputs(
  disk: DiskFileSystem,
  args: Arguments,
  outputs: OutputPaths,
  limits: Limits,
): [string, string][] {
  // Node resolves a module's source map and imports from its real path.
  const directory = resolveRealPath(resolve(dirname(outputs.code)));
  const functionsFile = args.get("functions");
  if (functionsFile !== undefined) disk.recordRead(resolve(functionsFile));
  for (const path of args.getAll("provider-schema")) disk.recordRead(resolve(path));
  const schemaFile = args.get("body-schema");
  if (schemaFile !== undefined) disk.recordRead(resolve(schemaFile));
  const loadOptions = { limits, providerSchemas: readProviderSchemas(args), dialect: getDialectOption(args) };
  const { code, map, declaration, warnings } = compileSource(disk, disk.source, {
    ...loadOptions,
    include: args.getAll("include"),
    constants: readConstants(args, disk, loadOptions),
    trustInput: args.has("trust-input"),
    bodySchema: schemaFile === undefined ? undefined : (toHostValue(readJsonFile(schemaFile, limits)) as BodySchema),
    targets: getTargetOptions(args),
    functions: readHostFunctionImports(args, limits, directory),
  });
  warnings?.forEach(reportWarning);
  const sources = map.sources.map((source) => encodePath(relativePath(directory, resolve(disk.root, source))));
  // The code is written last, so that a watcher that sees it change finds the map and declaration up to date.
  return [
    [outputs.map, serializeSourceMap({ ...map, file: basename(outputs.code), sources })],
    [outputs.declaration, addHeader(declaration)],
    [outputs.code, addHeader(code) + formatMapComment(outputs)],
  ];
}

/** Writes nothing unless every source compiles. `disks` has the file system of each of `entries`. */
function buildEntries(entries: readonly BuildEntry[], disks: readonly DiskFileSystem[], args: Arguments): void {
  const limits = parseLimitOptions(args);
  const paths = entries.flatMap(({ outputs }) => Object.values(outputs));
  const generatedPaths = paths.filter(isGeneratedFile);
  for (const disk of disks) disk.excludeFromListings(generatedPaths);
  const errors = new DiagnosticList();
  const texts = entries.flatMap(
    ({ outputs }, index) => errors.recover(() => compileOutputs(disks[index], args, outputs, limits)) ?? [],
  );
  errors.throwIfErrors();
  writeOutputs(
    new Map(texts),
    disks.flatMap((disk) => disk.readFiles),
  );
  for (const disk of disks) disk.excludeFromListings(paths);
}

export async function run(args: Arguments): Promise<number> {
  const [entries, root] = [getBuildEntries(args), getRootOption(args)];
  for (;;) {
    const disks = entries.map(({ source }) => new DiskFileSystem(source, { root }));
    let status = 0;
    try {
      buildEntries(entries, disks, args);
    } catch (error) {
      if (error instanceof UsageError) throw error;
      reportError(redactValues(error));
      status = 1;
    }
    if (!args.has("watch")) return status;
    const result =
      status === 0 ? `Built ${entries.map(({ outputs }) => outputs.code).join(", ")}.` : "\nThe build failed.";
    writeOutput("stderr", `${result} Watching for changes.\n`);
    await waitUntilChanged({ hasChanged: () => disks.some((disk) => disk.hasChanged()) });
  }
}
