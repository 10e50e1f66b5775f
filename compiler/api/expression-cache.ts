// The expressions that `evaluate` has seen, by source text and options. The oldest text is evicted first.
import { isRecord, mapRecord } from "../../runtime/support/records.js";
import { checkObject, type ExpressionOptions, type HostFunction, type HostParameter } from "../options/options.js";
import type { FunctionRegistry } from "../signatures/registry.js";
import { TieredExpression } from "./tiered-expression.js";

const MAX_ENTRY_COUNT = 500;
/** A lookup compares the options of each entry for its text. */
const MAX_ENTRIES_PER_TEXT = 16;
const MAX_TEXT_LENGTH = 100_000;
/** `functions`, a function, its `parameters`, a parameter. */
const MAX_OPTION_DEPTH = 4;

const cache = new Map<string, TieredExpression[]>();
let cachedCount = 0;

function copyOption<T>(option: T, depth = 1): T {
  if (depth > MAX_OPTION_DEPTH) return option;
  const copyChild = (child: unknown): unknown => copyOption(child, depth + 1);
  return (
    Array.isArray(option) ? option.map(copyChild) : isRecord(option) ? mapRecord(option, copyChild) : option
  ) as T;
}

type Table<T> = Readonly<Record<string, T>> | undefined;

function isSameTable<T>(
  cached: Table<T>,
  actual: Table<T>,
  isSame: (cached: T, actual: T) => boolean = Object.is,
): boolean {
  if (!cached || !actual) return cached === actual;
  for (const key in cached) if (!isSame(cached[key], actual[key])) return false;
  for (const key in actual) if (!Object.hasOwn(cached, key)) return false;
  return true;
}

const isSameParameter = (cached?: HostParameter, actual?: HostParameter): boolean =>
  cached?.name === actual?.name && cached?.type === actual?.type && cached?.nullable === actual?.nullable;

function isSameFunction(cached: HostFunction, actual: HostFunction | undefined): boolean {
  return (
    cached.returns === actual?.returns &&
    cached.implementation === actual.implementation &&
    isSameParameter(cached.rest, actual.rest) &&
    cached.parameters?.length === actual.parameters?.length &&
    (cached.parameters ?? []).every((parameter, index) => isSameParameter(parameter, actual.parameters![index]))
  );
}

/** Validates the arguments of `evaluate`, and returns the expression cached for `text` and equal options, if any. */
export function getCachedExpression(
  text: string,
  scope: object,
  actual: ExpressionOptions,
): TieredExpression | undefined {
  checkObject("The scope", scope);
  checkObject("The options argument", actual);
  const { filename, trustInput, types, limits, functions } = actual;
  const entries = cache.get(text);
  if (!entries) return undefined;
  for (const entry of entries) {
    const { options } = entry;
    const isSame =
      options.filename === filename &&
      options.trustInput === trustInput &&
      isSameTable(options.types, types) &&
      isSameTable(options.limits, limits) &&
      isSameTable(options.functions, functions, isSameFunction);
    if (isSame) return entry;
  }
  return undefined;
}

function addEntry(text: string, entry: TieredExpression): void {
  if (cachedCount >= MAX_ENTRY_COUNT) {
    const [[oldest, { length }]] = cache;
    cache.delete(oldest);
    cachedCount -= length;
  }
  const existingEntries = cache.get(text) ?? [];
  const entries = [entry, ...existingEntries].slice(0, MAX_ENTRIES_PER_TEXT);
  cache.set(text, entries);
  cachedCount += entries.length - existingEntries.length;
}

/** Parses `text`, and caches the expression unless it is very long. */
export function createCachedExpression(
  builtIns: FunctionRegistry,
  text: string,
  { filename, trustInput, types, limits, functions }: ExpressionOptions,
): TieredExpression {
  // The options are copied, since the caller may mutate them between calls.
  const options = {
    filename,
    trustInput,
    types: copyOption(types),
    limits: copyOption(limits),
    functions: copyOption(functions),
  };
  const expression = new TieredExpression(builtIns, text, options);
  if (text.length + (types ? Object.values(types).join().length : 0) <= MAX_TEXT_LENGTH) addEntry(text, expression);
  return expression;
}
