// Reads the files named by command-line options. They may contain secrets, so no error quotes their contents.
import { readFileSync } from "node:fs";
import { attachLocation } from "../../runtime/errors/attach-location.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { decodeJson } from "../../runtime/functions/json/decode.js";
import { resetEvaluationState } from "../../runtime/support/evaluation-state.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import type { Value } from "../../runtime/values/model.js";
import { createInvalidJsonDataError } from "../diagnostics/messages/cli.js";
import type { SourceFile } from "../diagnostics/source-file.js";
import { readJson } from "../syntax/json/read.js";
import { decodeSource } from "../syntax/source-encoding.js";
import { runFileOperation } from "./file-operation.js";
import { removeSourceExcerpt } from "./redact-errors.js";

/** `path` may be a pipe, as in `--var-file <(decrypt secrets)`. */
export function readNamedFile(path: string, limits: Limits): SourceFile {
  const bytes = runFileOperation("read", path, () => readFileSync(path));
  return decodeSource(bytes, path, limits);
}

/** A file that holds only whitespace has the value `emptyValue`, or is an error if there is none. */
export function readJsonFile(path: string, limits: Limits, emptyValue?: Value): Value {
  // A state file is data, and can be far larger than any source.
  const dataLimits = { ...limits, sourceSize: Math.max(limits.sourceSize, limits.stringLength) };
  const file = readNamedFile(path, dataLimits);
  if (emptyValue !== undefined && file.text.trim() === "") return emptyValue;
  try {
    resetEvaluationState(limits, file.text);
    const value = decodeJson(file.text);
    if (!(value instanceof EvaluationFailure)) return value;
    // `decodeJson` reports no location, so parse again with the reader that does.
    readJson(file, dataLimits);
    throw createInvalidJsonDataError();
  } catch (error) {
    throw removeSourceExcerpt(attachLocation(error, [{ filename: path, lines: {} }, 1, 1, 1, 1]));
  }
}
