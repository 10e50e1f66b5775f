// Decides which HCL token each piece of printed code maps to.
//
// Lowering gives statements and expressions an `Origin`, and a node without one inherits that of its parent. The code
// maps to the origin's main token, such as the `+` of a sum. A leaf of the code (a name, literal or operator) is shared
// or created by folding, so it has no origin of its own. It maps to the next token in the origin's span that matches it.
import type { SourceFile } from "../diagnostics/source-file.js";
import type { Expression, For } from "../syntax/ast.js";
import type { ForClause, Origin } from "./builders.js";
import { getTokenKey, TokenIndex } from "./source-tokens.js";

/** Receives a mapping from `offset` in `file` to a 1-based `line` and 0-based `column` of the generated code. */
export type MappingCallback = (file: SourceFile, offset: number, line: number, column: number) => void;

interface GeneratedPosition {
  readonly line: number;
  readonly column: number;
}

/** An origin whose code is being printed. */
interface Frame {
  readonly file: SourceFile;
  readonly tokens: TokenIndex;
  readonly mainOffset: number;
  /** The range in which leaves are matched. */
  readonly start: number;
  readonly end: number;
  /** The offset after the latest match. Code is mostly in source order, so the next search starts here. */
  cursor: number;
}

function findMainToken(node: Expression, tokens: TokenIndex): number | undefined {
  switch (node.kind) {
    case "attribute":
    case "index":
      return node.stepStart;
    case "splat":
      return node.target.end;
    case "binary":
      return tokens.findToken(node.operator, node.left.end, node.right.start);
    case "conditional":
      return (
        tokens.findToken("?", node.condition.end, node.whenTrue.start) ??
        tokens.findToken(getTokenKey("name", "if"), node.start, node.condition.start)
      );
    default:
      return undefined;
  }
}

/** Returns the offset of the token of `clause`, and the range of the source that its code may mention. */
function locateClause(node: For, clause: ForClause, tokens: TokenIndex): [number | undefined, number, number] {
  const { start, end, collection, key, value, condition } = node;
  switch (clause) {
    case "for":
    case "in":
      return [tokens.findToken(getTokenKey("name", clause), start, collection.start), start, collection.end];
    case "if":
      return [tokens.findToken(getTokenKey("name", clause), value.end, end), condition!.start, end];
    case ":":
      return [tokens.findToken(clause, collection.end, value.start), collection.end, value.end];
    case "=>":
      return [tokens.findToken(clause, key!.end, value.start), key!.start, value.end];
    case "...":
      return [tokens.findToken(clause, value.end, end), key!.start, value.end];
  }
}

export class SourceMapper {
  readonly #frames: Frame[] = [];
  readonly #tokensByFile = new Map<SourceFile, TokenIndex>();
  /** The latest mapping. It is buffered because a later one at the same generated position replaces it. */
  #pending: (GeneratedPosition & { readonly file: SourceFile; readonly offset: number }) | undefined;

  constructor(private readonly onMapping: MappingCallback) {}

  enterOrigin({ span, clause }: Origin): void {
    const { file } = span;
    const tokens = this.#tokensByFile.getOrInsertComputed(file, () => new TokenIndex(file));
    const [mainOffset = span.start, start, end] =
      clause && (span as Expression).kind === "for"
        ? locateClause(span as For, clause, tokens)
        : [findMainToken(span as Expression, tokens), span.start, span.end];
    this.#frames.push({ file, tokens, mainOffset, start, end, cursor: start });
  }

  leaveOrigin(): void {
    const { file, end } = this.#frames.pop()!;
    const parent = this.#frames.at(-1);
    if (parent?.file === file && end < parent.end && end > parent.start) parent.cursor = end;
  }

  /** Maps the code at `position` to the token for the first of `keys` that matches, or else to the main token. */
  addMapping({ line, column }: GeneratedPosition, keys: readonly string[] = []): void {
    const frame = this.#frames.at(-1);
    if (!frame) return;
    const { file } = frame;
    const offset = this.#matchLeaf(frame, keys) ?? frame.mainOffset;
    const pending = this.#pending;
    if (pending?.line === line && pending.file === file && pending.offset === offset) return;
    if (pending?.line !== line || pending.column !== column) this.flush();
    this.#pending = { file, offset, line, column };
  }

  /** Whether the current origin has a token for any of `keys`. */
  hasToken(keys: readonly string[]): boolean {
    const frame = this.#frames.at(-1);
    return keys.some((key) => frame?.tokens.findToken(key, frame.start, frame.end) !== undefined);
  }

  flush(): void {
    const pending = this.#pending;
    if (pending) this.onMapping(pending.file, pending.offset, pending.line, pending.column);
    this.#pending = undefined;
  }

  #matchLeaf(frame: Frame, keys: readonly string[]): number | undefined {
    const { tokens, start, end, cursor } = frame;
    for (const key of keys) {
      const offset = tokens.findToken(key, cursor, end) ?? tokens.findToken(key, start, end);
      if (offset === undefined) continue;
      frame.cursor = offset + 1;
      return offset;
    }
    return undefined;
  }
}
