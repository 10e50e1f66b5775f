// Reads a module tree from the disk into the `files` that `compileModule` and `evaluateModule` take.
import { isUtf8 } from "node:buffer";
import { resolve } from "node:path";
import { runIsolated } from "../../runtime/support/evaluation-state.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import { ALL_FUNCTIONS } from "../builtins/all-groups.js";
import { evaluateConstantArgument } from "../config/constants.js";
import { loadConfiguration, type Files, type LoadOptions, type ModuleConfigNode } from "../config/index.js";
import { getDataDirectory, type InstalledModule } from "../config/installed.js";
import { createInvalidModuleDirectoryError } from "../diagnostics/messages/file-system.js";
import { createInvalidOptionError } from "../diagnostics/messages/options.js";
import { decodeText, toRelativePath } from "../files/file-system.js";
import { containsPath, joinPaths } from "../files/paths.js";
import { createLoadOptions, type ModuleOptions } from "../frontends/module.js";
import { resolveLimits } from "../options/options.js";
import { DiskFileSystem, getFileStatus } from "./disk.js";

export type LoadModuleOptions = Pick<ModuleOptions, "constants" | "limits">;

/** Directories that are large and hold no file of the module. Installed modules are read through their calls. */
const SKIPPED_DIRECTORIES = [".git", ".terraform", ".terragrunt-cache", "node_modules"];
const STATE_FILE = /\.tfstate(\.|$)/;
const MANIFEST_PATH = "modules/modules.json";

class ModuleReader {
  readonly files = new Map<string, string | Uint8Array>();
  /** The files that loading has read. They belong to the module even if they are links that lead out of it. */
  readonly #loadedFiles: ReadonlySet<string>;
  readonly #visitedKeys = new Set<string>();

  constructor(
    private readonly disk: DiskFileSystem,
    private readonly options: LoadOptions & { readonly limits: Limits },
  ) {
    this.#loadedFiles = new Set(disk.readFiles);
  }

  /** Reads `scope` and its descendants. `key` is its directory in `files`, where no symbolic link is resolved. */
  readModule(scope: ModuleConfigNode, key: string): void {
    this.#readDirectory(scope.directory, key, [this.disk.realPath(scope.directory)]);
    for (const child of scope.children.values()) {
      const source = String(evaluateConstantArgument(child.caller!.call.source, scope, "source", this.options));
      this.readModule(child, /^\.\.?[/\\]/.test(source) ? joinPaths(key, source) : child.path);
    }
  }

  /** Stores the manifest of installed modules at its default path, with relative directories. */
  readManifest(): void {
    const { disk } = this;
    const path = joinPaths(getDataDirectory(disk, "."), MANIFEST_PATH);
    if (!this.#loadedFiles.has(resolve(disk.root, path))) return;
    const modules: InstalledModule[] = JSON.parse(decodeText(disk.read(path), path)).Modules;
    const Modules = modules.map((module) => ({ ...module, Dir: toRelativePath(disk, ".", module.Dir) }));
    this.files.set(`.terraform/${MANIFEST_PATH}`, JSON.stringify({ Modules }));
  }

  /** `ancestors` has the real paths from the module's directory down to `directory`, to detect a cycle of links. */
  #readDirectory(directory: string, key: string, ancestors: readonly string[]): void {
    if (this.#visitedKeys.has(key)) return;
    this.#visitedKeys.add(key);
    const { disk } = this;
    for (const name of disk.list(directory).sort()) {
      const path = joinPaths(directory, name);
      const realPath = disk.realPath(path);
      const isInside = containsPath(".", realPath) || containsPath(ancestors[0], realPath);
      if (!isInside && !this.#loadedFiles.has(resolve(disk.root, path))) continue;
      const kind = disk.kind(path);
      if (kind === "directory" && !SKIPPED_DIRECTORIES.includes(name) && !ancestors.includes(realPath)) {
        this.#readDirectory(path, joinPaths(key, name), [...ancestors, realPath]);
      } else if (kind === "file" && !STATE_FILE.test(name)) {
        const bytes = disk.read(path);
        this.files.set(joinPaths(key, name), isUtf8(bytes) ? decodeText(bytes, path) : bytes);
      }
    }
  }
}

/**
 * Returns the files of the module in `directory` and of the modules that it calls, by their paths from `directory`.
 * A file is a string if it is UTF-8 text, and otherwise bytes.
 */
export function loadModule(directory: string, options: LoadModuleOptions = {}): Files {
  if (typeof directory !== "string") throw createInvalidOptionError("The module's directory", "a string", directory);
  if (!getFileStatus(directory)?.isDirectory()) throw createInvalidModuleDirectoryError(directory);
  return runIsolated(() => {
    const disk = new DiskFileSystem(directory, { root: directory });
    const loadOptions = createLoadOptions({ ...options, builtIns: ALL_FUNCTIONS }, options.constants);
    const root = loadConfiguration(disk, ".", loadOptions);
    const reader = new ModuleReader(disk, { ...loadOptions, limits: resolveLimits(options) });
    reader.readModule(root, ".");
    reader.readManifest();
    return Object.fromEntries(reader.files);
  });
}
