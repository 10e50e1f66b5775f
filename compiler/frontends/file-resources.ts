import { resetEvaluationState, withSavedState } from "../../runtime/support/evaluation-state.js";
import type { ExternalResources } from "../codegen/core/external-resources.js";
import { FileEmbedder } from "../codegen/external/files/embed.js";
import { createExternalResources } from "../codegen/external/resources.js";
import type { FileSystem } from "../files/file-system.js";
import { normalizeGlobs } from "../files/include.js";
import { RootedFileReader } from "../files/rooted-reader.js";
import { resolveLimits, type CommonOptions, type FileOptions } from "../options/options.js";
import { foldFileReads } from "./folding/expression.js";

/**
 * Returns the resources of a source that can read files. Relative paths start at `directory`, that of the root module.
 */
export function createFileResources(
  options: CommonOptions & FileOptions,
  fileSystem: FileSystem,
  directory: string,
): ExternalResources {
  const { include = [], inProcess = false } = options;
  const limits = resolveLimits(options);
  const fileReader = new RootedFileReader(fileSystem, directory, limits, inProcess);
  const globs = withSavedState(() => {
    resetEvaluationState(limits);
    return normalizeGlobs(include, fileReader);
  });
  return {
    ...createExternalResources(options),
    files: { fileReader, embedding: new FileEmbedder(fileReader, globs), foldFileReads },
    cwd: (inProcess && fileSystem.originalDirectory) || fileReader.cwd,
  };
}
