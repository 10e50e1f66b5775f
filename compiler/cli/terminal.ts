import { fstatSync, writeSync } from "node:fs";
import { styleText, type InspectColor } from "node:util";
import { HclError } from "../../runtime/support/error.js";
import { createOutputWriteError } from "../diagnostics/messages/cli.js";

type Channel = "stdout" | "stderr";

const DESCRIPTORS = { stdout: 1, stderr: 2 };

const streams: Partial<Record<Channel, NodeJS.WriteStream>> = {};
const terminals: Partial<Record<Channel, boolean>> = {};
let usesColor = true;

export function disableColor(): void {
  usesColor = false;
}

function onWriteError(channel: Channel, { code, message }: NodeJS.ErrnoException): void {
  // A closed stderr does not affect the result or the exit status.
  if (channel === "stderr") return;
  // A reader such as `head` may close the pipe early, which is not an error.
  if (code === "EPIPE" || code === "ECONNRESET") process.exit();
  reportError(createOutputWriteError(message));
  process.exit(1);
}

/** Loading Node's streams takes a tenth of a short run, so it is deferred until one is needed. */
function getStream(channel: Channel): NodeJS.WriteStream {
  return (streams[channel] ??= process[channel].on("error", (error) => onWriteError(channel, error)));
}

function isTerminal(channel: Channel): boolean {
  return (terminals[channel] ??= fstatSync(DESCRIPTORS[channel]).isCharacterDevice() && !!process[channel].isTTY);
}

/** Writes `text` to `channel`. Do not call `process.exit` afterwards: output for a slow reader may still be queued. */
export function writeOutput(channel: Channel, text: string): void {
  if (streams[channel] || isTerminal(channel)) return void getStream(channel).write(text);
  let rest = Buffer.from(text);
  try {
    while (rest.length > 0) rest = rest.subarray(writeSync(DESCRIPTORS[channel], rest));
  } catch (error) {
    const isFull = (error as NodeJS.ErrnoException).code === "EAGAIN";
    if (isFull) getStream(channel).write(rest);
    else onWriteError(channel, error as NodeJS.ErrnoException);
  }
}

export function applyStyle(channel: Channel, style: InspectColor, text: string): string {
  return usesColor && isTerminal(channel) ? styleText(style, text, { stream: process[channel] }) : text;
}

/** The terminal would interpret control characters from a source or its data as commands. */
export function escapeControlCharacters(text: string): string {
  const escape = (unit: string): string => `\\x${unit.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return text.replace(/[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)/g, escape);
}

/** Escapes control characters only if stdout is a terminal, so that a pipe receives `text` unchanged. */
export function escapeForTerminal(text: string): string {
  return isTerminal("stdout") ? escapeControlCharacters(text) : text;
}

export function reportWarning({ message }: HclError): void {
  writeOutput("stderr", `${applyStyle("stderr", "yellow", "Warning:")} ${escapeControlCharacters(message)}\n\n`);
}

/** Rewrites a reference to an API option, such as "the limits option", to the CLI's flag. */
const rewriteOptionNames = (message: string): string =>
  message.replace(/(?<=\b[Tt]he )(?:(limit|constant)s|(functions))(?= option[\w ]*\.$)/, "--$1$2");

/** Prints every diagnostic of `error`. */
export function reportError(error: unknown): void {
  const messages =
    error instanceof HclError
      ? error.diagnostics.map(({ message }) => rewriteOptionNames(message))
      : [`Unexpected failure\n\n${String(error)}`];
  const label = applyStyle("stderr", "red", "Error:");
  writeOutput("stderr", messages.map((message) => `${label} ${escapeControlCharacters(message)}\n`).join("\n"));
  if (process.env.HCL2JS_DEBUG && error instanceof Error) writeOutput("stderr", `\n${error.stack}\n`);
}
