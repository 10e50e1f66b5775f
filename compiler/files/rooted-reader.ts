import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { bytesToBase64, decodeUtf8 } from "../../runtime/functions/core/bytes.js";
import { createCallFailure } from "../../runtime/functions/core/define.js";
import { computeBase64Digest, computeHexDigest } from "../../runtime/functions/crypto/digest.js";
import { cleanPath } from "../../runtime/functions/file/path.js";
import {
  createOutsideRootError,
  isOutsideRoot,
  type FileReader,
  type Mount,
  type PathBase,
} from "../../runtime/functions/file/reader.js";
import { HclError } from "../../runtime/support/error.js";
import { resetEvaluationState, withSavedState } from "../../runtime/support/evaluation-state.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import { quoteString } from "../../runtime/support/message-format.js";
import { normalizeString } from "../../runtime/support/strings.js";
import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import type { FileSystem } from "./file-system.js";
import { containsPath, joinPaths } from "./paths.js";

function decodeFileContents(bytes: Uint8Array, path: string): string | EvaluationFailure {
  const text = decodeUtf8(bytes);
  return text === undefined
    ? createCallFailure(`${quoteString(path)} is not UTF-8 text; filebase64 can read it`)
    : normalizeString(text);
}

/** For each file function, the conversion from bytes to its result. Generated code embeds only the results. */
const READERS = {
  file: decodeFileContents,
  filebase64: bytesToBase64,
  filemd5: (bytes) => computeHexDigest(md5, bytes),
  filesha1: (bytes) => computeHexDigest(sha1, bytes),
  filesha256: (bytes) => computeHexDigest(sha256, bytes),
  filesha512: (bytes) => computeHexDigest(sha512, bytes),
  filebase64sha256: (bytes) => computeBase64Digest(sha256, bytes),
  filebase64sha512: (bytes) => computeBase64Digest(sha512, bytes),
} satisfies Record<string, (bytes: Uint8Array, path: string) => string | EvaluationFailure>;

export type ReaderName = keyof typeof READERS;

export const isReaderName = (name: string): name is ReaderName => Object.hasOwn(READERS, name);

/** Omits a module that would be mounted at `/`, where it would capture every absolute path. */
function createMounts(root: string, modulePaths: readonly string[]): Mount[] {
  const mounts = modulePaths.map((path): Mount => [cleanPath(`${root}/${path}`), path]);
  return mounts.filter(([absolutePath]) => absolutePath !== "/");
}

/** Confines the file functions to the root and to the directories of the loaded modules. */
export class RootedFileReader implements FileReader {
  readonly roots: readonly string[];
  readonly home: string | undefined;
  /** The path base for generated code. It contains no absolute path of the build machine. */
  readonly portable: PathBase;
  /** The result of `abspath(".")`. */
  readonly cwd: string;
  readonly externalModules: readonly Mount[] | undefined;
  /** The real paths of the module directories that are outside the root. */
  readonly #externalDirectories: readonly string[];
  readonly #results = new Map<string, string | EvaluationFailure>();

  constructor(
    readonly fileSystem: FileSystem,
    readonly directory: string,
    private readonly limits: Limits,
    inProcess: boolean,
  ) {
    const realPath = fileSystem.root?.replaceAll("\\", "/");
    // The virtual root keeps the base name, because modules derive names from `basename(abspath(path.root))`.
    const virtualRoot = `/${realPath?.split("/").at(-1) || "module"}`;
    this.roots = !realPath ? [virtualRoot] : inProcess ? [realPath] : [realPath, virtualRoot];
    this.home = inProcess ? fileSystem.home?.replaceAll("\\", "/") : undefined;
    const modulePaths = [...(fileSystem.modules?.keys() ?? [])];
    this.#externalDirectories = modulePaths.map((path) => this.realPath(path)).filter(isOutsideRoot);
    const externalPaths = modulePaths.filter(isOutsideRoot);
    this.portable = { directory, roots: [virtualRoot] };
    if (externalPaths.length > 0) {
      this.externalModules = this.roots.flatMap((root) => createMounts(root, externalPaths));
      this.portable = { ...this.portable, externalModules: createMounts(virtualRoot, externalPaths) };
    }
    this.cwd = cleanPath(`${this.roots.at(-1)}/${directory}`);
  }

  /** Resolves the symbolic links in `path`. */
  realPath(path: string): string {
    return this.fileSystem.realPath?.(path) ?? path;
  }

  /** Whether `path`, with symbolic links resolved, is in the root or in one of `directories`. */
  isReadable(path: string, directories = this.#externalDirectories): boolean {
    const realPath = this.realPath(path);
    return !isOutsideRoot(realPath) || directories.some((directory) => containsPath(directory, realPath));
  }

  /** Whether `path` is readable, or is an ancestor of an external module's directory. */
  isTraversable(path: string): boolean {
    return this.isReadable(path) || this.#externalDirectories.some((directory) => directory.startsWith(`${path}/`));
  }

  kind(path: string, directories = this.#externalDirectories): ReturnType<FileReader["kind"]> {
    if (!this.isReadable(path, directories)) throw createOutsideRootError(path);
    return this.fileSystem.kind(path);
  }

  /**
   * Returns the reader for calls in the source file `filename`. It allows the root and the directory of the module that
   * contains the file, so a caller has no access to the files of an external module.
   */
  restrictTo(filename: string): FileReader {
    if (this.#externalDirectories.length === 0) return this;
    const parent = this.realPath(joinPaths(filename, ".."));
    const owners = this.#externalDirectories.filter((owner) => isOutsideRoot(parent) && containsPath(owner, parent));
    const innermost = owners.filter((owner) => owners.every((other) => containsPath(other, owner)));
    const { directory, roots, home, externalModules } = this;
    return {
      directory,
      roots,
      home,
      externalModules,
      kind: (path) => this.kind(path, innermost),
      list: (path) => this.list(path),
    };
  }

  list(directory: string): readonly string[] {
    return this.fileSystem.list(directory);
  }

  /** Returns the result of the function `reader` for an existing file. It is cached, and consumes no budget. */
  readAs(reader: ReaderName, path: string): string | EvaluationFailure {
    const key = `${reader} ${path}`;
    if (!this.#results.has(key)) {
      const bytes = this.#read(path);
      const read = (): string | EvaluationFailure => {
        resetEvaluationState({ ...this.limits, work: Infinity });
        return bytes instanceof EvaluationFailure ? bytes : READERS[reader](bytes, path);
      };
      this.#results.set(key, withSavedState(read));
    }
    return this.#results.get(key)!;
  }

  #read(path: string): Uint8Array | EvaluationFailure {
    try {
      return this.fileSystem.read(path);
    } catch (error) {
      if (error instanceof HclError) return createCallFailure(error.detail);
      throw error;
    }
  }
}
