import type { Range } from "../../runtime/support/error.js";
import { getRange, type SourceFile } from "../diagnostics/source-file.js";
import type { Node } from "./ast.js";

/** The class of every AST node. The fields of each kind are assigned after construction. */
export class SyntaxNode implements Node {
  readonly kind: string;
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;

  constructor(kind: string, file: SourceFile, start: number, end: number) {
    this.kind = kind;
    this.file = file;
    this.start = start;
    this.end = end;
  }

  get range(): Range {
    return getRange(this);
  }

  /** Replaces `file` with `range`, so that the source text is not repeated in every node. */
  toJSON(): object {
    return { ...this, file: undefined, range: this.range };
  }
}
