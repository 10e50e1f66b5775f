// The options that Terraform takes from TF_CLI_ARGS and TF_CLI_ARGS_<command>.
import { dirname, isAbsolute, join } from "node:path";
import { quoteString } from "../../runtime/support/message-format.js";
import { getFileStatus } from "../node/disk.js";
import { Arguments, UsageError, type CommandSyntax } from "./arguments.js";

type ParsedOption = Arguments["options"][number];

/** The commands that Terraform also has. */
const TERRAFORM_COMMANDS = ["plan", "test", "console", "validate"];

/** Terraform's options that have the same meaning here. */
const SHARED_OPTIONS = [
  "var",
  "var-file",
  "state",
  "target",
  "filter",
  "test-directory",
  "junit-xml",
  "verbose",
  "json",
  "no-color",
];
/** Terraform's options that change no value. */
const IGNORED_SWITCHES = ["compact-warnings", "detailed-exitcode", "input", "lock", "no-tests", "plan", "refresh"];
const IGNORED_VALUE_OPTIONS = ["backup", "generate-config-out", "lock-timeout", "out", "parallelism", "state-out"];
/** Switches that are accepted only when set to false. */
const PLANNING_MODES = ["destroy", "refresh-only"];
const PATH_OPTIONS = ["var-file", "junit-xml", "state"];

/** Whitespace, an escape, a quoted string, a command substitution (kept as text), or any other character. */
const SHELL_TOKEN =
  /(?<space>[ \t\r\n]+)|\\(?<escaped>.)|'(?<raw>[^']*)'|"(?<quoted>(?:[^"\\]|\\.)*)"|`[^`]*`|\$\([^)]*\)|./gs;

/** Splits `text` into words as Terraform does: nothing is expanded, and an unquoted shell operator ends the list. */
function splitWords(text: string, variable: string): string[] {
  const words: (string | undefined)[] = [undefined];
  for (const { 0: token, groups } of text.matchAll(SHELL_TOKEN)) {
    const { space, escaped, raw, quoted } = groups!;
    if (/^[;&|<>]$/.test(token)) break;
    if (/^['"`\\()]$/.test(token))
      throw new UsageError(`${variable} has an unmatched or unquoted ${quoteString(token)}.`);
    if (space) words.push(undefined);
    else words.push((words.pop() ?? "") + (escaped ?? raw ?? quoted?.replace(/\\(.)/gs, "$1") ?? token));
  }
  return words.filter((word) => word !== undefined);
}

/** Parses the environment variable `variable` with Go's flag syntax. No message quotes a value, which may be secret. */
function parseOptions(variable: string, { options }: CommandSyntax): ParsedOption[] {
  const parsed: ParsedOption[] = [];
  const words = splitWords(process.env[variable] ?? "", variable).values();
  for (const word of words) {
    const match = /^--?([\w-]+)(?:=(.*))?$/s.exec(word);
    if (!match) throw new UsageError(`${variable} has an argument that is not an option.`);
    const name = match[1];
    const inlineValue = match.at(2);
    const option = SHARED_OPTIONS.includes(name) ? options[name] : undefined;
    const isFalse = /^(0|f|false)$/i.test(inlineValue ?? "");

    if (option?.value || IGNORED_VALUE_OPTIONS.includes(name)) {
      const value = inlineValue ?? words.next().value;
      if (!value) throw new UsageError(`The option -${name} in ${variable} requires a value.`);
      if (option) parsed.push({ name, value });
    } else if (IGNORED_SWITCHES.includes(name) || (isFalse && (option || PLANNING_MODES.includes(name)))) continue;
    else if (option) parsed.push({ name, value: "" });
    else throw new UsageError(`The option -${name} in ${variable} is not supported. Remove it for this command.`);
  }
  return parsed;
}

/** Returns `args` preceded by the options from the environment, so that the command line takes precedence. */
export function addEnvironmentOptions(args: Arguments, command: string, syntax: CommandSyntax): Arguments {
  if (!TERRAFORM_COMMANDS.includes(command)) return args;
  // As in Terraform, TF_CLI_ARGS overrides the command's own variable.
  const options = [`TF_CLI_ARGS_${command}`, "TF_CLI_ARGS"].flatMap((variable) => parseOptions(variable, syntax));

  // Terraform runs in the module's directory, so relative paths start there.
  const source = args.operand ?? ".";
  const directory = getFileStatus(source)?.isFile() ? dirname(source) : source;
  const resolved = options.map(({ name, value }) => ({
    name,
    value: PATH_OPTIONS.includes(name) && !isAbsolute(value) ? join(directory, value) : value,
  }));
  return new Arguments(args.operands, [...resolved, ...args.options]);
}
