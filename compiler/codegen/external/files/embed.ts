// Embeds the files whose paths are computed at run time. Each function gets a table of only its own results, so a file
// that is only hashed is not embedded.
import { EvaluationFailure } from "../../../../runtime/errors/failure.js";
import {
  createContentsLookup,
  createEmbeddedFileReader,
  createFileFinder,
} from "../../../../runtime/functions/file/index.js";
import { createLimitError } from "../../../../runtime/support/budget.js";
import { HclError } from "../../../../runtime/support/error.js";
import { resetEvaluationState, withSavedState } from "../../../../runtime/support/evaluation-state.js";
import type { Value } from "../../../../runtime/values/model.js";
import { findIncludedFiles, type IncludedFiles } from "../../../files/include.js";
import type { RootedFileReader } from "../../../files/rooted-reader.js";
import * as b from "../../../js/builders.js";
import type { CompilationUnit } from "../../../js/unit.js";
import type { Call } from "../../../syntax/ast.js";
import type { ContentsLoader, FileEmbedding } from "../../core/external-resources.js";
import { emitLiteral } from "../../core/operand.js";
import { emitFailure } from "../../expressions/calls/throwing-call.js";

export class FileEmbedder implements FileEmbedding {
  readonly dynamicReads = new Set<Call>();
  #includedFiles: IncludedFiles | undefined;

  constructor(
    private readonly fileReader: RootedFileReader,
    readonly globs: readonly string[],
  ) {}

  emitFileReader(unit: CompilationUnit, withListings = false): b.JsExpression {
    return unit.defineTopLevel(`file reader ${withListings}`, "fileReader", () => {
      const { globs, entries } = this.#getIncludedFiles(unit);
      const visibleEntries = Array.from(entries, ([path, entry]) => [
        path,
        Array.isArray(entry) && !withListings ? "directory" : entry,
      ]);
      const args = [this.fileReader.portable, globs, Object.fromEntries(visibleEntries)];
      return unit.callRuntime(
        createEmbeddedFileReader,
        ...args.map((argument) => emitLiteral(unit, argument as Value)),
      );
    });
  }

  emitFinder(unit: CompilationUnit, loadContents: ContentsLoader): b.JsExpression {
    let size = 0;
    const table = this.#getIncludedFiles(unit).files.flatMap((path): [string, b.JsExpression][] => {
      let contents;
      try {
        contents = loadContents(path);
      } catch (error) {
        // A file that exceeds a limit is an error only for a call that reads it.
        if (error instanceof HclError) return [];
        throw error;
      }
      if (typeof contents !== "string")
        return [[path, contents instanceof EvaluationFailure ? emitFailure(unit, contents) : contents]];
      if ((size += contents.length) > unit.limits.stringLength) throw createLimitError("stringLength", unit.limits);
      return [[path, b.literal(contents)]];
    });
    return unit.callRuntime(
      createFileFinder,
      this.emitFileReader(unit),
      unit.callRuntime(createContentsLookup, b.object(table)),
    );
  }

  #getIncludedFiles({ limits }: CompilationUnit): IncludedFiles {
    return (this.#includedFiles ??= withSavedState(() => {
      resetEvaluationState(limits);
      return findIncludedFiles(this.fileReader, this.globs);
    }));
  }
}
