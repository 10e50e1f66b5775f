import { HclError, type SourceLocation } from "../support/error.js";

/** The address of a module, with its instance keys if they are known, and the location of its `module` block. */
export type CallFrame = readonly [address: string, location: SourceLocation];

/** Inserts one line for each of `frames`, innermost first, before the detail in the message of an `HclError`. */
export function addCallTrace<Thrown>(error: Thrown, frames: readonly CallFrame[]): Thrown {
  if (!(error instanceof HclError) || frames.length === 0) return error;
  const { message, detail, stack } = error;
  const lines = frames.map(
    ([address, [{ filename }, line, column]]) => `\n  in ${address}, called at ${filename}:${line}:${column}`,
  );
  const detailIndex = message.lastIndexOf(`\n\n${detail}`);
  error.message = message.slice(0, detailIndex) + lines.join("") + message.slice(detailIndex);
  error.stack = stack?.replace(message, () => error.message);
  return error;
}
