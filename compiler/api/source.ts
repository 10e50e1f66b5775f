import { runIsolated } from "../../runtime/support/evaluation-state.js";
import { ALL_FUNCTIONS } from "../builtins/all-groups.js";
import type { Compiled, SourceProgram } from "../codegen/programs.js";
import { createMissingSourceError, createUnsupportedSourceError } from "../diagnostics/messages/sources.js";
import { declareSource } from "../dts/source.js";
import type { FileSystem } from "../files/file-system.js";
import { joinPaths } from "../files/paths.js";
import { createConfigProgram } from "../frontends/config/compile.js";
import type { ConfigOptions } from "../frontends/config/load.js";
import { createFileResources } from "../frontends/file-resources.js";
import { createModuleProgram, type ModuleOptions } from "../frontends/module.js";
import { createTemplateProgram } from "../frontends/template.js";
import { createValuesProgram } from "../frontends/values.js";
import { emitModule } from "../js/module.js";
import { resolveLimits } from "../options/options.js";
import { decodeSource } from "../syntax/source-encoding.js";

/** `types` is for `.hcl` and `.tftpl` files, `bodySchema` for `.hcl` files, and `targets` for modules. */
export type SourceOptions = ModuleOptions & Pick<ConfigOptions, "types" | "bodySchema">;

const KINDS_BY_EXTENSION: readonly [ending: RegExp, SourceProgram["kind"]][] = [
  [/\.(tf|tofu)(\.json)?$/, "module"],
  [/\.hcl$/, "definitions"],
  [/\.tftpl$/, "template"],
  [/\.tfvars(\.json)?$/, "values"],
];

function getSourceKind(fileSystem: FileSystem, path: string): SourceProgram["kind"] {
  const entryKind = fileSystem.kind(path);
  if (!entryKind) throw createMissingSourceError(path);
  const kind =
    entryKind === "directory" ? "module" : KINDS_BY_EXTENSION.find(([extension]) => extension.test(path))?.[1];
  if (!kind) throw createUnsupportedSourceError(path);
  return kind;
}

/** Lowers the file or directory at `source` with the frontend that its extension selects. */
export function createSourceProgram(
  fileSystem: FileSystem,
  source: string,
  options: SourceOptions = {},
): SourceProgram {
  const path = joinPaths(source);
  const kind = getSourceKind(fileSystem, path);
  if (kind === "module") return { ...createModuleProgram(ALL_FUNCTIONS, fileSystem, path, options), kind };
  const limits = resolveLimits(options);
  const file = decodeSource(fileSystem.read(path), path, limits);
  if (kind === "values") return createValuesProgram(file, limits);
  const externalResources = createFileResources(options, fileSystem, joinPaths(path, ".."));
  return (kind === "template" ? createTemplateProgram : createConfigProgram)(
    ALL_FUNCTIONS,
    file,
    options,
    externalResources,
  );
}

export function compileSource(fileSystem: FileSystem, source: string, options: SourceOptions = {}): Compiled {
  return runIsolated(() => {
    const program = createSourceProgram(fileSystem, source, options);
    const warnings = program.kind === "module" ? program.warnings : undefined;
    return { ...emitModule(program), declaration: declareSource(program), ...(warnings && { warnings }) };
  });
}
