// The option types that the entry points share, and their validation.
import { defaultLimits, type Limits } from "../../runtime/support/limit-options.js";
import { isRecord } from "../../runtime/support/records.js";
import { createInvalidOptionError, createUnknownLimitError } from "../diagnostics/messages/options.js";

export interface HostParameter {
  readonly name: string;
  /** A Terraform type constraint. */
  readonly type: string;
  /** Unless this is set, a null argument is rejected before the implementation runs. */
  readonly nullable?: boolean;
}

/** A function that is implemented in JavaScript. */
export interface HostFunction {
  readonly parameters?: readonly HostParameter[];
  /** The variadic parameter. */
  readonly rest?: HostParameter;
  /** A Terraform type constraint. */
  readonly returns: string;
  /** The module and export from which generated code imports the implementation. `name` defaults to "default". */
  readonly import?: { readonly from: string; readonly name?: string };
  /** The implementation for in-process evaluation. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- the type constraints say what the arguments are
  readonly implementation?: (...args: any[]) => unknown;
}

export interface CommonOptions {
  /** Overrides of the default limits. */
  readonly limits?: Partial<Limits>;
  /** Additional functions, keyed by the name in calls, such as `provider::aws::arn_parse`. */
  readonly functions?: Readonly<Record<string, HostFunction>>;
  /**
   * Promises that typed input already has its type, with strings in NFC and collections as arrays and plain objects, so
   * that no check of it is emitted. Untyped input is still checked, and limits still apply.
   */
  readonly trustInput?: boolean;
}

export interface FileOptions {
  /** Globs, relative to the root, of the files to embed if a path is computed at run time. */
  readonly include?: readonly string[];
  /** The program will be run in this process and never printed, so it reads files on demand and needs no `include`. */
  readonly inProcess?: boolean;
}

export interface ExpressionOptions extends CommonOptions {
  /** The filename in errors and in the source map. */
  readonly filename?: string;
  /** Terraform type constraints for root names of the scope. */
  readonly types?: Readonly<Record<string, string>>;
}

export function checkObject(subject: string, value: unknown): void {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw createInvalidOptionError(subject, "an object", value);
}

/** Returns the value of a boolean option, which is false by default. Rejects a truthy value such as `"false"`. */
export function resolveBooleanOption(option: string, value: unknown = false): boolean {
  if (typeof value !== "boolean") throw createInvalidOptionError(`The option "${option}"`, "a boolean", value);
  return value;
}

/** Returns the entries of a record-valued option, without those whose value is `undefined`. */
export function getOptionEntries<T>(
  option: string,
  table: Readonly<Record<string, T | undefined>> = {},
): [string, T][] {
  if (!isRecord(table)) throw createInvalidOptionError(`The option "${option}"`, "a plain object", table);
  return Object.entries(table).filter((entry): entry is [string, T] => entry[1] !== undefined);
}

/** Merges `options.limits` with the defaults. Rejects an unknown or non-numeric limit, which would have no effect. */
export function resolveLimits(options: CommonOptions): Limits {
  checkObject("The options argument", options);
  const overrides = getOptionEntries("limits", options.limits);
  for (const [name, value] of overrides) {
    if (!Object.hasOwn(defaultLimits, name)) throw createUnknownLimitError(name);
    if (typeof value !== "number" || !(value >= 0))
      throw createInvalidOptionError(`The limit "${name}"`, "a non-negative number", value);
  }
  // An explicit `work` is the total budget, unless `workPerCharacter` is explicit too.
  const budgetScaling = options.limits?.work === undefined ? {} : { workPerCharacter: 0 };
  return { ...defaultLimits, ...budgetScaling, ...Object.fromEntries(overrides) };
}
