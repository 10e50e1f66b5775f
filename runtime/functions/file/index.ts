// The file functions. Their default bodies throw; the compiler binds each to a real or embedded `FileReader`.
import { NO_FILES_AVAILABLE, NO_HOME_DIRECTORY } from "../../errors/catalogue.js";
import { EvaluationFailure } from "../../errors/failure.js";
import { HclError } from "../../support/error.js";
import { evaluationState } from "../../support/evaluation-state.js";
import { memoizeForCall } from "../../support/memoize.js";
import { quoteString } from "../../support/message-format.js";
import { normalizeString } from "../../support/strings.js";
import { Unknown } from "../../values/model.js";
import { boolType, setOf, stringType } from "../../values/types.js";
import { NOT_NULL } from "../../values/values.js";
import {
  createArgumentFailure,
  createCallFailure,
  defineFunction,
  withBody,
  type HclFunction,
} from "../core/define.js";
import { findMatchingFiles } from "./glob.js";
import { cleanPath } from "./path.js";
import { expandHome, isAbsolute, resolveFile, type FileReader } from "./reader.js";

export { createContentsLookup, createEmbeddedFileReader } from "./embedded.js";

export function throwNoFileSystem(): never {
  const detail =
    "File functions need a base directory, but the source was passed as a string. Compile a file or a module.";
  throw new HclError(NO_FILES_AVAILABLE, detail);
}

function defineFileFunction(name: string, { failsAtCall = false } = {}): HclFunction {
  return defineFunction(
    { name, parameters: [{ name: "path", type: stringType }], returns: stringType, failsAtCall },
    () => throwNoFileSystem(),
  );
}

/** Returns the contents of a UTF-8 file. */
export const file = /* @__PURE__ */ defineFileFunction("file");

/** Returns the contents of a file, encoded in Base64. */
export const filebase64 = /* @__PURE__ */ defineFileFunction("filebase64");

/** Returns the MD5 digest of a file, in hexadecimal. */
export const filemd5 = /* @__PURE__ */ defineFileFunction("filemd5", { failsAtCall: true });

/** Returns the SHA-1 digest of a file, in hexadecimal. */
export const filesha1 = /* @__PURE__ */ defineFileFunction("filesha1", { failsAtCall: true });

/** Returns the SHA-256 digest of a file, in hexadecimal. */
export const filesha256 = /* @__PURE__ */ defineFileFunction("filesha256", { failsAtCall: true });

/** Returns the SHA-512 digest of a file, in hexadecimal. */
export const filesha512 = /* @__PURE__ */ defineFileFunction("filesha512", { failsAtCall: true });

/** Returns the SHA-256 digest of a file, in Base64. */
export const filebase64sha256 = /* @__PURE__ */ defineFileFunction("filebase64sha256", { failsAtCall: true });

/** Returns the SHA-512 digest of a file, in Base64. */
export const filebase64sha512 = /* @__PURE__ */ defineFileFunction("filebase64sha512", { failsAtCall: true });

const createPathSet = (): Set<string> => new Set();

/** Adds the length of `contents` to the input size, once per `path` and evaluation. Returns `contents`. */
function addFileToBudget<T>(path: string, contents: T): T {
  const paths = memoizeForCall(createPathSet, createPathSet);
  if (typeof contents === "string" && !paths.has(path)) {
    paths.add(path);
    evaluationState.sourceLength += contents.length;
  }
  return contents;
}

/** Returns a function that resolves a path argument to a root-relative file path and passes it to `readContents`. */
export function createFileFinder<T>(
  fileReader: FileReader,
  readContents: (path: string) => T | EvaluationFailure,
): (pathArgument: string) => T | EvaluationFailure {
  return (pathArgument) => {
    const path = resolveFile(fileReader, pathArgument);
    if (path instanceof EvaluationFailure) return path;
    const kind = fileReader.kind(path);
    if (kind === "file") return addFileToBudget(path, readContents(path));
    return createArgumentFailure(
      0,
      () => `the path ${quoteString(pathArgument)} ${kind ? "is a directory, not a file" : "does not exist"}`,
    );
  };
}

export function bindFileFunction(
  { signature }: HclFunction,
  findFile: (pathArgument: string) => string | EvaluationFailure,
): HclFunction {
  return withBody(signature, (path: string) => {
    const found = findFile(path);
    return signature.failsAtCall && found instanceof EvaluationFailure ? createCallFailure(found.reason) : found;
  });
}

/** Returns whether a file exists at a path. */
export const fileexists = /* @__PURE__ */ defineFunction(
  {
    name: "fileexists",
    parameters: [{ name: "path", type: stringType }],
    returns: boolType,
  },
  () => throwNoFileSystem(),
);

export function bindFileexists(fileReader: FileReader): HclFunction {
  return withBody(fileexists.signature, (pathArgument: string) => {
    const path = resolveFile(fileReader, pathArgument);
    if (path instanceof EvaluationFailure) return path;
    const kind = fileReader.kind(path);
    return kind === "directory"
      ? createArgumentFailure(0, `the path ${quoteString(pathArgument)} is a directory, not a file`)
      : kind === "file";
  });
}

/** Returns the paths of the files that match a glob pattern, relative to a directory. */
export const fileset = /* @__PURE__ */ defineFunction(
  {
    name: "fileset",
    parameters: [
      { name: "path", type: stringType },
      { name: "pattern", type: stringType },
    ],
    returns: /* @__PURE__ */ setOf(stringType),
  },
  () => throwNoFileSystem(),
);

export function bindFileset(fileReader: FileReader): HclFunction {
  return withBody(fileset.signature, (path: string, pattern: string) => findMatchingFiles(fileReader, path, pattern));
}

/** Resolves a path to an absolute path, relative to the root module's directory. */
export const abspath = /* @__PURE__ */ defineFunction(
  {
    name: "abspath",
    parameters: [{ name: "path", type: stringType }],
    returns: stringType,
  },
  (path) => (isAbsolute(path) ? cleanPath(path) : throwNoFileSystem()),
);

export function bindAbspath(directory: string): HclFunction {
  return withBody(abspath.signature, (path: string) =>
    normalizeString(cleanPath(isAbsolute(path) ? path : `${directory}/${path}`)),
  );
}

function throwNoHomeDirectory(): never {
  throw new HclError(NO_HOME_DIRECTORY, "The path starts with ~, but compiled code has no home directory.");
}

/** Replaces a leading `~` with the user's home directory. */
export const pathexpand = /* @__PURE__ */ defineFunction(
  {
    name: "pathexpand",
    parameters: [{ name: "path", type: stringType }],
    returns: stringType,
    impure: "unknown",
  },
  (path) => expandHome(path, undefined) ?? throwNoHomeDirectory(),
);

/** Without `home`, as in a compiled module, a path that starts with `~` expands to an unknown string. */
export function bindPathexpand(home?: string): HclFunction {
  return withBody(pathexpand.signature, (path: string) => expandHome(path, home) ?? new Unknown(stringType, NOT_NULL));
}
