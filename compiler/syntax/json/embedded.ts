import type { Position } from "../../../runtime/support/error.js";
import type { Limits } from "../../../runtime/support/limit-options.js";
import { SourceFile } from "../../diagnostics/source-file.js";
import type { Expression } from "../ast.js";
import { listDescendants } from "../references.js";
import type { JsonString } from "./read.js";

/** The decoded contents of a JSON string. Its offsets resolve to positions in the enclosing file. */
class EmbeddedSource extends SourceFile {
  readonly #outerFile: SourceFile;
  /** Maps each decoded offset to its offset in the file. Escape sequences make the difference vary. */
  readonly #offsets: number[] = [];

  constructor({ file, start, end, value }: JsonString) {
    super(file.filename, value);
    this.#outerFile = file;
    for (
      let offset = start + 1;
      offset < end;
      offset += file.text[offset] !== "\\" ? 1 : file.text[offset + 1] === "u" ? 6 : 2
    ) {
      this.#offsets.push(offset);
    }
  }

  toOuterOffset(offset: number): number {
    return this.#offsets[Math.min(offset, this.#offsets.length - 1)];
  }

  override getCodeUnitPosition(offset: number): Position {
    return this.#outerFile.getCodeUnitPosition(this.toOuterOffset(offset));
  }

  override getPosition(offset: number): Position {
    return this.#outerFile.getPosition(this.toOuterOffset(offset));
  }

  override getExcerptLine(line: number): string | undefined {
    return this.#outerFile.getExcerptLine(line);
  }
}

/** Parses the native syntax in a JSON string into nodes whose spans are in the JSON file. */
export function parseEmbedded(
  string: JsonString,
  parse: (file: SourceFile, limits: Limits) => Expression,
  limits: Limits,
): Expression {
  const text = new EmbeddedSource(string);
  const expression = parse(text, limits);
  for (const node of new Set(listDescendants(expression))) {
    Object.assign(node, {
      file: string.file,
      start: text.toOuterOffset(node.start),
      end: text.toOuterOffset(node.end),
    });
    if ("stepStart" in node) Object.assign(node, { stepStart: text.toOuterOffset(node.stepStart) });
  }
  return expression;
}
