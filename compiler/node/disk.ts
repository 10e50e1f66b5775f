import { lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync, type Stats } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Module } from "../config/model.js";
import type { FileSystem } from "../files/file-system.js";
import { runFileOperation } from "./file-operation.js";

/** Returns the status of `path`, or undefined if it is missing or inaccessible. */
export function getFileStatus(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Pipes and devices are treated as missing, since reading one may block forever. */
function getFileKind(path: string): ReturnType<FileSystem["kind"]> {
  const status = getFileStatus(path);
  return status?.isFile() ? "file" : status?.isDirectory() ? "directory" : undefined;
}

function getFileVersion(path: string): string {
  const status = getFileStatus(path);
  return `${status?.ino} ${status?.size} ${status?.mtimeMs} ${status?.ctimeMs}`;
}

/** Resolves the symbolic links in the longest existing prefix of the absolute `path`. */
export function resolveRealPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(resolveRealPath(dirname(path)), basename(path));
  }
}

/** The target of the symbolic link at the absolute `path`, relative to the link's directory. */
function readLinkTarget(path: string): string | undefined {
  if (!getFileStatus(path) || !lstatSync(path).isSymbolicLink()) return undefined;
  const target = readlinkSync(path);
  return isAbsolute(target) ? relativePath(dirname(path), resolveRealPath(target)) : target.replaceAll(sep, "/");
}

function containsPath(directory: string, path: string): boolean {
  const relativeToDirectory = relative(directory, path);
  return relativeToDirectory.split(sep)[0] !== ".." && !isAbsolute(relativeToDirectory);
}

export function relativePath(directory: string, path: string): string {
  return relative(directory, path).replaceAll(sep, "/") || ".";
}

let originalDirectory: string | undefined;

/** Changes the current directory. As with Terraform's `-chdir`, `path.cwd` remains the previous one. */
export function changeDirectory(directory: string): void {
  originalDirectory = resolveRealPath(process.cwd()).replaceAll(sep, "/");
  runFileOperation("read", directory, () => process.chdir(directory));
}

export interface DiskOptions {
  /** By default the current directory where that contains the source, and otherwise the source's directory. */
  readonly root?: string;
}

/** The real file system, as seen from one source. It records every query, so that watchers can detect changes. */
export class DiskFileSystem implements FileSystem {
  /** Absolute, with symbolic links resolved. */
  readonly root: string;
  /** The source, as a path in this file system. */
  readonly source: string;
  /** `source` if that is a directory, and otherwise its parent. */
  readonly directory: string;
  readonly modules = new Map<string, Module>();
  readonly dataDirectory = process.env.TF_DATA_DIR || undefined;
  readonly originalDirectory = originalDirectory;
  readonly #excludedPaths = new Set<string>();
  readonly #kinds = new Map<string, string | undefined>();
  readonly #listings = new Map<string, string | undefined>();
  readonly #versions = new Map<string, string>();
  readonly #linkTargets = new Map<string, string | undefined>();

  constructor(source: string, { root }: DiskOptions = {}) {
    const path = resolve(source);
    // A file that is a link belongs to the directory that it is linked into, as in Terraform.
    const isDirectory = getFileKind(path) === "directory";
    const directory = resolveRealPath(isDirectory ? path : dirname(path));
    const currentDirectory = resolveRealPath(process.cwd());
    // A missing source is reported relative to the current directory.
    const defaultRoot = containsPath(currentDirectory, directory) || !getFileKind(path) ? currentDirectory : directory;
    this.root = root === undefined ? defaultRoot : resolveRealPath(resolve(root));
    this.directory = relativePath(this.root, directory);
    this.source = isDirectory ? this.directory : relativePath(this.root, join(directory, basename(path)));
  }

  kind(path: string): ReturnType<FileSystem["kind"]> {
    const absolute = resolve(this.root, path);
    const kind = getFileKind(absolute);
    this.#kinds.set(absolute, kind);
    return kind;
  }

  list(directory: string): string[] {
    const absolute = resolve(this.root, directory);
    this.#listings.set(absolute, undefined);
    const names = runFileOperation("read", directory, () => this.#readNames(absolute));
    this.#listings.set(absolute, names.join("/"));
    return names;
  }

  read(path: string): Uint8Array {
    const absolute = resolve(this.root, path);
    this.recordRead(absolute);
    return runFileOperation("read", path, () => readFileSync(absolute));
  }

  readLink(path: string): string | undefined {
    const absolute = resolve(this.root, path);
    return this.#linkTargets.getOrInsertComputed(absolute, readLinkTarget);
  }

  /** Records `absolute` as a dependency. Call it before reading, so that a concurrent change is detected. */
  recordRead(absolute: string): void {
    this.#versions.set(absolute, getFileVersion(absolute));
  }

  /** Omits `files` from directory listings, so that a build neither embeds nor watches its own output. */
  excludeFromListings(files: readonly string[]): void {
    for (const file of files) this.#excludedPaths.add(join(resolveRealPath(resolve(dirname(file))), basename(file)));
  }

  /** Resolves the symbolic links in `path`. The result starts with `../` if it is outside the root. */
  realPath(path: string): string {
    const relativeToDirectory = relativePath(this.root, resolveRealPath(resolve(this.root, path)));
    return isAbsolute(relativeToDirectory) ? `../${relativeToDirectory}` : relativeToDirectory;
  }

  get home(): string {
    return process.getBuiltinModule("node:os").homedir();
  }

  get readFiles(): string[] {
    return [...this.#versions.keys()];
  }

  get readDirectories(): string[] {
    return [...this.#listings.keys()];
  }

  /** The paths that were queried and did not exist. */
  get missingPaths(): string[] {
    return [...this.#kinds].filter(([, kind]) => !kind).map(([path]) => path);
  }

  /** Whether any recorded query would now have a different result. */
  hasChanged(): boolean {
    const readListing = (directory: string): string | undefined => {
      try {
        return this.#readNames(directory).join("/");
      } catch {
        return undefined;
      }
    };
    return (
      [...this.#versions].some(([path, version]) => getFileVersion(path) !== version) ||
      [...this.#kinds].some(([path, kind]) => !this.#versions.has(path) && getFileKind(path) !== kind) ||
      [...this.#linkTargets].some(([path, target]) => readLinkTarget(path) !== target) ||
      [...this.#listings].some(([path, listing]) => readListing(path) !== listing)
    );
  }

  #readNames(directory: string): string[] {
    return readdirSync(directory).filter((name) => !this.#excludedPaths.has(join(directory, name)));
  }
}
