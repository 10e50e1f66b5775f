import { HclError } from "../../runtime/support/error.js";
import { quoteString } from "../../runtime/support/message-format.js";
import { getOwnProperty } from "../../runtime/support/records.js";
import { formatSuggestion } from "../../runtime/support/suggest.js";
import { changeDirectory } from "../node/disk.js";
import { parseArguments, UsageError } from "./arguments.js";
import { commands } from "./commands.js";
import { addEnvironmentOptions } from "./environment-arguments.js";
import { formatCommandHelp, formatOverview } from "./help.js";
import { disableColor, escapeControlCharacters, reportError, writeOutput } from "./terminal.js";

/** Filled in by the build. */
declare const VERSION: string;

function printResult(text: string): number {
  writeOutput("stdout", text);
  return 0;
}

async function dispatchCommand([name, ...rest]: readonly string[]): Promise<number> {
  if (name === undefined) {
    writeOutput("stderr", formatOverview(commands));
    return 2;
  }
  if (/^(--?help|-h|help)$/.test(name))
    return rest[0] ? dispatchCommand([rest[0], "--help"]) : printResult(formatOverview(commands));
  if (/^(--?version|-v|version)$/.test(name)) return printResult(`${VERSION}\n`);
  const command = getOwnProperty(commands, name);
  if (!command) {
    const word = name.split("=")[0];
    throw new UsageError(`There is no command ${quoteString(word)}.${formatSuggestion(word, Object.keys(commands))}`);
  }
  const commandLine = parseArguments(rest, command);
  if (commandLine.has("help")) return printResult(formatCommandHelp(name, command));
  const args = addEnvironmentOptions(commandLine, name, command);
  if (args.has("no-color")) disableColor();
  try {
    return await (await command.load()).run(args);
  } catch (error) {
    if (args.has("json") && error instanceof HclError) (await import("./error-json.js")).printErrorJson(error, args);
    throw error;
  }
}

/** Applies a leading `-chdir=DIR` or `--chdir DIR`, and returns the arguments after it. */
function applyDirectoryOption(args: readonly string[]): readonly string[] {
  const match = /^--?chdir(?:=(.*))?$/s.exec(args[0] ?? "");
  if (!match) return args;
  const [directory, ...rest] = match[1] === undefined ? args.slice(1) : [match[1], ...args.slice(1)];
  if (!directory) throw new UsageError("Write -chdir=DIR.");
  changeDirectory(directory);
  return rest;
}

/** Runs the CLI with `args`, and returns the exit status. */
export async function main(args: readonly string[]): Promise<number> {
  try {
    return await dispatchCommand(applyDirectoryOption(args));
  } catch (error) {
    if (!(error instanceof UsageError)) {
      reportError(error);
      return 1;
    }
    const command = getOwnProperty(commands, args[0]) ? `hcl2js ${args[0]}` : "hcl2js";
    writeOutput("stderr", `hcl2js: ${escapeControlCharacters(error.message)}\nSee ${command} --help.\n`);
    return 2;
  }
}
