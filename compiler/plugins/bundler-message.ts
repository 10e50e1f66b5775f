import { resolve } from "node:path";
import type { HclError } from "../../runtime/support/error.js";

/** The fields of an error, for bundlers that format the location and source excerpt themselves. */
export interface BundlerMessage {
  readonly text: string;
  readonly location?: {
    readonly file: string;
    readonly line: number;
    /** From 1, in characters. */
    readonly column: number;
    /** The quoted line with its marker. */
    readonly frame?: string;
    readonly lineText?: string;
  };
}

export function toBundlerMessage({ summary, detail, range, message }: HclError, root: string): BundlerMessage {
  const text = `${summary}: ${detail}`;
  if (!range) return { text };
  const [frame, lineText] = new RegExp(String.raw`^  ${range.start.line} \| (.*)\n.*`, "m").exec(message) ?? [];
  return { text, location: { file: resolve(root, range.filename), ...range.start, frame, lineText } };
}

/** Returns the messages of all of `error.diagnostics`, for a tool that takes one error from a plugin. */
export function formatDiagnostics({ diagnostics }: HclError): string {
  return diagnostics.map(({ message }) => message).join("\n\n");
}
