// Decodes source files. Terraform accepts invalid UTF-8 in comments, and nowhere else.
import { createLimitError } from "../../runtime/support/budget.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import { createInvalidEncodingError, createInvalidLineEndingsError } from "../diagnostics/messages/files.js";
import { SourceFile } from "../diagnostics/source-file.js";
import { scanTokens } from "./tokens.js";

const REPLACEMENT_CHARACTER = "\ufffd";
const JSON_STRING = /(?<comment>"\/\/"\s*:\s*)?"(?:[^"\\]|\\.)*"|[^"\s]+/gs;

/** Decodes UTF-8, with U+FFFD in place of each invalid sequence. */
const decodeWithReplacement = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** The tokens of a source file, without its comments. In JSON, a comment is a property named `//`. */
function getTokens(text: string, filename: string): IteratorObject<{ start: number; text: string }> {
  if (filename.endsWith(".tftpl")) return [{ start: 0, text }].values();
  if (!filename.endsWith(".json")) return scanTokens(text, false, [], true);
  const matches = text.matchAll(JSON_STRING).filter(({ groups }) => !groups!.comment);
  return matches.map((match) => ({ start: match.index, text: match[0] }));
}

/** The offset, in the decoded text, of the first invalid sequence that is outside a comment. */
function findInvalidSequence(bytes: Uint8Array, filename: string): number | undefined {
  // A correctly encoded U+FFFD (EF BF BD) is valid, so it becomes U+FFFC for this search.
  const masked = bytes.map((byte, index) =>
    byte === 0xbd && bytes[index - 1] === 0xbf && bytes[index - 2] === 0xef ? 0xbc : byte,
  );
  const token = getTokens(decodeWithReplacement(masked), filename).find(({ text }) =>
    text.includes(REPLACEMENT_CHARACTER),
  );
  return token && token.start + token.text.indexOf(REPLACEMENT_CHARACTER);
}

/** Decodes a UTF-8 source file. Invalid bytes are accepted only in comments. */
export function decodeSource(bytes: Uint8Array, filename: string, limits: Limits): SourceFile {
  // UTF-8 takes at most three bytes for a code unit. The parsers apply the limit exactly.
  if (bytes.length > 3 * limits.sourceSize)
    throw createLimitError("sourceSize", limits, [{ filename, lines: {} }, 1, 1, 1, 1]);
  // With no byte order mark, UTF-16 of ASCII text is also valid UTF-8.
  if (bytes[0] === 0 || bytes[1] === 0) throw createInvalidEncodingError(filename, bytes);
  const file = new SourceFile(filename, decodeWithReplacement(bytes));
  const offset = file.text.includes("\ufffd") ? findInvalidSequence(bytes, filename) : undefined;
  if (offset !== undefined) throw createInvalidEncodingError(filename, bytes, file.getPosition(offset));
  // A lone CR does not end a comment, so one comment would hide the rest of such a file.
  if (/\.(tf|tofu|tfvars|hcl)$/.test(filename) && !file.text.includes("\n") && /\r[^\r]/.test(file.text))
    throw createInvalidLineEndingsError(filename);
  return file;
}
