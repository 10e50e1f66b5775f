// What a call can use besides its arguments: files, templates and host functions. `codegen/external/` implements it.
import type { EvaluationFailure } from "../../../runtime/errors/failure.js";
import type { HclFunction } from "../../../runtime/functions/core/define.js";
import type { Limits } from "../../../runtime/support/limit-options.js";
import type { RootedFileReader } from "../../files/rooted-reader.js";
import type * as b from "../../js/builders.js";
import type { CompilationUnit } from "../../js/unit.js";
import type { FunctionRegistry } from "../../signatures/registry.js";
import type { Call, Expression } from "../../syntax/ast.js";

/** A function of the `functions` option. */
export interface HostBinding {
  readonly definition: HclFunction;
  /** The property that its declaration lacks for this program to call it. */
  readonly missingProperty?: "implementation" | "import";
  /** Returns an expression for the function, and defines it in `unit` on first use. */
  emitReference(unit: CompilationUnit): b.JsExpression;
}

export type HostBindings = ReadonlyMap<string, HostBinding>;

/** Returns what a function yields for the file at `path`: a string, or an expression such as a compiled template. */
export type ContentsLoader = (path: string) => string | b.JsExpression | EvaluationFailure;

/** Emits the files that the `include` globs cover, for calls whose paths are computed at run time. */
export interface FileEmbedding {
  readonly globs: readonly string[];
  /** The calls that read a path that is computed at run time. */
  readonly dynamicReads: Set<Call>;
  /** Directory listings reveal the names of files that no glob covers, so only `fileset` sets `withListings`. */
  emitFileReader(unit: CompilationUnit, withListings?: boolean): b.JsExpression;
  /** Emits a `createFileFinder` call over a table with the result of `loadContents` for each included file. */
  emitFinder(unit: CompilationUnit, loadContents: ContentsLoader): b.JsExpression;
}

export interface FileResources {
  readonly fileReader: RootedFileReader;
  readonly embedding: FileEmbedding;
  /** Replaces the static file reads in `template` with their values, in place. Returns the total length read. */
  foldFileReads(
    builtIns: FunctionRegistry,
    template: Expression,
    externalResources: ExternalResources,
    limits: Limits,
  ): number;
}

/** Shared by all the environments of one program. */
export interface ExternalResources {
  readonly hostFunctions: HostBindings;
  readonly files?: FileResources;
  /** The value of `path.cwd` and `abspath(".")`: the directory of the root module. */
  readonly cwd: string;
  /** Set if the program runs in this process and is never printed. */
  readonly inProcess?: boolean;
  /** Set while lowering a template: the function that renders it. */
  readonly enclosingTemplateFunction?: "templatefile" | "templatestring";
  /** Set while lowering a template that is compiled only because an `include` glob covers its file. */
  readonly isIncluded?: boolean;
  /** Called with the root-relative `path` of each file whose contents `call` returns or renders. */
  readonly onFileRead?: (call: Call, path: string, contents: string) => void;
}

export const NO_EXTERNAL_RESOURCES: ExternalResources = { hostFunctions: new Map(), cwd: "." };
