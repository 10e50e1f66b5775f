// Reads the outputs in a local state file, for `terraform_remote_state`.
import { LIMIT_EXCEEDED } from "../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { createFileFinder } from "../../runtime/functions/file/index.js";
import { decodeJson } from "../../runtime/functions/json/decode.js";
import type { Attributes } from "../../runtime/module/known.js";
import { HclError } from "../../runtime/support/error.js";
import { mapRecord } from "../../runtime/support/records.js";
import { ConversionFailure, convert } from "../../runtime/values/convert.js";
import { Unknown, type Value } from "../../runtime/values/model.js";
import type { RootedFileReader } from "../files/rooted-reader.js";
import { decodeType, type TypeJson } from "../schema/providers/types.js";
import type { Resource } from "./model.js";

interface StoredOutput {
  readonly value: Value;
  readonly type: TypeJson;
  readonly sensitive?: boolean;
}

export const isRemoteState = ({ mode, type }: Resource): boolean =>
  mode === "data" && type === "terraform_remote_state";

function decodeOutput({ value, type, sensitive }: StoredOutput, includesSensitive: boolean): Value {
  if (sensitive && !includesSensitive) return new Unknown(decodeType(type));
  const converted = convert(value, decodeType(type));
  if (converted instanceof ConversionFailure) throw new TypeError("An output is not convertible to its stored type.");
  return converted;
}

/**
 * Returns undefined if `path` is outside the root, does not exist, or is not an unencrypted state of version 4.
 * Unless `includesSensitive` is set, each sensitive output is unknown.
 */
export function readStateOutputs(
  fileReader: RootedFileReader,
  path: string,
  includesSensitive: boolean,
): Attributes | undefined {
  try {
    const text = createFileFinder(fileReader, (resolvedPath) => fileReader.readAs("file", resolvedPath))(path);
    const state = text instanceof EvaluationFailure ? text : decodeJson(text);
    const { version, outputs } = state as unknown as { version?: Value; outputs: Record<string, StoredOutput> };
    return version === 4 ? mapRecord(outputs, (output) => decodeOutput(output, includesSensitive)) : undefined;
  } catch (error) {
    // A malformed state causes a `TypeError`.
    if (error instanceof HclError ? error.code !== LIMIT_EXCEEDED.code : error instanceof TypeError) return undefined;
    throw error;
  }
}
