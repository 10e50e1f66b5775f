import { parseArgs } from "node:util";
import { quoteString } from "../../runtime/support/message-format.js";
import { formatSuggestion } from "../../runtime/support/suggest.js";

/** An invalid command line, as opposed to an error in a source or its data. The exit status is 2. */
export class UsageError extends Error {}

export interface Option {
  readonly help: string;
  /** The placeholder for the option's value in the help text. A boolean flag has none. */
  readonly value?: string;
  readonly short?: string;
  readonly isRepeatable?: boolean;
  /** An option of Terraform's that has no effect here. It may have a value after `=`. */
  readonly isIgnored?: boolean;
}

export interface CommandSyntax {
  readonly summary: string;
  /** The placeholder for the positional argument in the help text, in brackets if it is optional. `...` allows several. */
  readonly operand: string;
  readonly options: Readonly<Record<string, Option>>;
}

export class Arguments {
  constructor(
    readonly operands: readonly string[],
    /** In command-line order, which sets the precedence of `--var` and `--var-file`. A flag's value is empty. */
    readonly options: readonly { readonly name: string; readonly value: string }[],
  ) {}

  get operand(): string | undefined {
    return this.operands[0];
  }

  getAll(name: string): string[] {
    return this.options.filter((option) => option.name === name).map(({ value }) => value);
  }

  get(name: string): string | undefined {
    return this.getAll(name).at(-1);
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }
}

/** Splits `assignment`, the `NAME=VALUE` argument of `--option`. */
export function parseAssignment(option: string, assignment: string): [name: string, text: string] {
  const [, name, text] = /^([^=\s]+)=(.*)/s.exec(assignment) ?? [];
  if (!name) throw new UsageError(`Write --${option} NAME=VALUE, with no space before the equals sign.`);
  return [name, text];
}

/** A prefix that keeps `parseArgs` from reading a leading minus sign as an option. No real argument contains NUL. */
const ESCAPE_PREFIX = "\0";

/** Rewrites Terraform's `-var` to `--var`, and escapes an expression such as `-1 + 2`. */
function normalizeArgument(argument: string, { options, operand }: CommandSyntax): string {
  if (!argument.startsWith("-") || argument === "--") return argument;
  const name = argument.replace(/^-|=.*/gs, "");
  if (Object.hasOwn(options, name)) return `-${argument}`;
  const isOption = /^--[a-z]/i.test(argument) || Object.values(options).some(({ short }) => short === name);
  return operand === "EXPRESSION" && !isOption ? ESCAPE_PREFIX + argument : argument;
}

export function parseArguments(rawArguments: readonly string[], syntax: CommandSyntax): Arguments {
  const end = rawArguments.includes("--") ? rawArguments.indexOf("--") : rawArguments.length;
  const args = rawArguments.map((argument, index) => (index < end ? normalizeArgument(argument, syntax) : argument));
  const options = Object.fromEntries(
    Object.entries(syntax.options).map(([name, { value, short }]) => [
      name,
      { type: value ? ("string" as const) : ("boolean" as const), ...(short && { short }) },
    ]),
  );
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });

  const parsedOptions: { name: string; value: string }[] = [];
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, value, inlineValue } = token;
    // Messages never quote a value, which may be a secret.
    if (!Object.hasOwn(options, name)) {
      const flag = args[token.index].split("=")[0];
      const names = Object.keys(options).map((known) => `--${known}`);
      throw new UsageError(`There is no option ${quoteString(flag)}.${formatSuggestion(flag, names)}`);
    }
    const { value: placeholder, isRepeatable, isIgnored } = syntax.options[name];
    if (isIgnored) continue;
    if (placeholder && (!value || (!inlineValue && value.startsWith("--"))))
      throw new UsageError(`Write --${name} ${placeholder}.`);
    if (!placeholder && value !== undefined) throw new UsageError(`--${name} takes no value.`);
    if (placeholder && !isRepeatable && parsedOptions.some((option) => option.name === name))
      throw new UsageError(`--${name} may be given only once.`);
    parsedOptions.push({ name, value: value?.replace(ESCAPE_PREFIX, "") ?? "" });
  }

  const result = new Arguments(
    positionals.map((operand) => operand.replace(ESCAPE_PREFIX, "")),
    parsedOptions,
  );
  if (result.has("help")) return result;
  if (positionals.length > 1 && !syntax.operand.endsWith("..."))
    throw new UsageError("Too many arguments. Put quotes around one that has spaces.");
  if (positionals.length === 0 && !syntax.operand.startsWith("["))
    throw new UsageError(`${syntax.operand.replace("...", "")} is missing.`);
  return result;
}
