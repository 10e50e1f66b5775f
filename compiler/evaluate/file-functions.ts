import type { EvaluationFailure } from "../../runtime/errors/failure.js";
import type { HclFunction } from "../../runtime/functions/core/define.js";
import {
  bindAbspath,
  bindFileexists,
  bindFileFunction,
  bindFileset,
  bindPathexpand,
  createFileFinder,
  fileexists,
  fileset,
  pathexpand,
} from "../../runtime/functions/file/index.js";
import { isReaderName } from "../files/rooted-reader.js";
import type { Call } from "../syntax/ast.js";
import type { FunctionResources } from "./functions.js";

/**
 * Binds `definition`, a file or path function other than `templatefile`, to the files that `call` may read. Returns
 * `definition` itself if there is nothing to bind. `onFileRead` receives each file whose contents the call returns.
 */
export function bindToFileSystem(
  call: Call,
  definition: HclFunction,
  { fileReader, isPlan }: Pick<FunctionResources, "fileReader" | "isPlan">,
  onFileRead?: (call: Call, path: string, contents: string) => void,
): HclFunction {
  if (definition === pathexpand) return fileReader?.home || isPlan ? bindPathexpand(fileReader?.home) : definition;
  if (!fileReader) return definition;
  const restrictedReader = fileReader.restrictTo(call.file.filename);
  if (definition === fileexists) return bindFileexists(restrictedReader);
  if (definition === fileset) return bindFileset(restrictedReader);
  const { name } = definition.signature;
  if (!isReaderName(name)) return bindAbspath(fileReader.cwd);
  const readContents = (path: string): string | EvaluationFailure => {
    const contents = fileReader.readAs(name, path);
    if (typeof contents === "string") onFileRead?.(call, path, contents);
    return contents;
  };
  return bindFileFunction(definition, createFileFinder(restrictedReader, readContents));
}
