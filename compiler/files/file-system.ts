import { getRelativePath, isAbsolute } from "../../runtime/functions/file/reader.js";
import {
  createConflictingPathError,
  createInvalidContentsError,
  createInvalidEncodingError,
  createInvalidFilesError,
} from "../diagnostics/messages/files.js";
import { joinPaths } from "./paths.js";

/**
 * Paths are normalized, use `/`, and are relative to the root, which is `"."`. The path of a module outside the root
 * starts with `../`. `list` and `read` are called only for a path for which `kind` has returned the matching kind.
 */
export interface FileSystem {
  kind(path: string): "file" | "directory" | undefined;
  /** The names in a directory, in any order. */
  list(directory: string): readonly string[];
  read(path: string): Uint8Array;
  /** Resolves the symbolic links in `path`. The result starts with `../` if it is outside the root. */
  realPath?(path: string): string;
  /** The target of the symbolic link at `path`, relative to the link's directory. Undefined if it is not a link. */
  readLink?(path: string): string | undefined;
  /** The value of `TF_DATA_DIR`: absolute, or relative to the root module's directory. */
  readonly dataDirectory?: string;
  /** The absolute paths of the root and of the user's home directory. Generated code contains neither. */
  readonly root?: string;
  readonly home?: string;
  /** The absolute path of the current directory before `-chdir`. Generated code does not contain it. */
  readonly originalDirectory?: string;
  /** A cache of loaded modules by path, for repeated compilations. The values are private to `config/load.ts`. */
  readonly modules?: Map<string, unknown>;
}

export type Files = Readonly<Record<string, string | Uint8Array>>;

export function createMemoryFileSystem(files: Files): FileSystem {
  if (typeof files !== "object" || files === null || Symbol.iterator in files) throw createInvalidFilesError();
  const contents = new Map<string, string | Uint8Array>();
  const directories = new Map<string, Set<string>>([[".", new Set()]]);
  for (const [key, content] of Object.entries(files)) {
    const path = joinPaths(key);
    if (typeof content === "string" ? !content.isWellFormed() : !ArrayBuffer.isView(content))
      throw createInvalidContentsError(key);
    if (contents.has(path)) throw createConflictingPathError(path);
    contents.set(path, content);
    let directory = ".";
    for (const name of path.split("/")) {
      directories.set(directory, (directories.get(directory) ?? new Set<string>()).add(name));
      directory = directory === "." ? name : `${directory}/${name}`;
    }
  }
  for (const path of contents.keys()) if (directories.has(path)) throw createConflictingPathError(path);

  return {
    // File functions consult this for the directories of the modules outside the root.
    modules: new Map(),
    kind: (path) => (contents.has(path) ? "file" : directories.has(path) ? "directory" : undefined),
    list: (directory) => [...directories.get(directory)!].filter((name) => name !== ".."),
    read(path) {
      const content = contents.get(path)!;
      return typeof content === "string" ? new TextEncoder().encode(content) : content;
    },
  };
}

/** Converts `path`, which is absolute or relative to `directory`, to a normalized path relative to `directory`. */
export function toRelativePath(fileSystem: FileSystem, directory: string, path: string): string {
  const { root } = fileSystem;
  if (root === undefined || !isAbsolute(path.replaceAll("\\", "/"))) return joinPaths(path);
  return getRelativePath(joinPaths(root, directory), joinPaths(root, fileSystem.realPath!(path)));
}

/** Go's `filepath.EvalSymlinks`, for a `path` that exists. It and the result are relative to `directory`. */
export function resolveLinks(fileSystem: FileSystem, directory: string, path: string): string {
  let resolved = ".";
  for (const segment of path.split("/")) {
    const next = joinPaths(resolved, segment);
    const target = fileSystem.readLink?.(joinPaths(directory, next));
    resolved = target === undefined ? next : resolveLinks(fileSystem, directory, `${resolved}/${target}`);
  }
  return resolved;
}

/** Decodes UTF-8 strictly. Preserves a byte order mark, as the `file` function does. */
export function decodeText(bytes: Uint8Array, filename: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw createInvalidEncodingError(filename, bytes);
  }
}
