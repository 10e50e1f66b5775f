// Loads the cases in test/conformance/, whose results were recorded from Terraform.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isSensitive, isUnknown } from "hcl2js/runtime";

const CASES_DIRECTORY = join(import.meta.dirname, "../conformance");

/**
 * Returns the cases in the files that `patterns` match, such as "language/*" or "modules/loading". Each has a unique
 * `id`, which defaults to its file and line. The other fields depend on the directory:
 *
 * - language, functions: `expr`, `vars?`, and `expect`, which is `{ json, type }` or `{ error, start?, end? }`.
 * - planned-expressions: `expr`, `vars`, and `answer`, which is `{ type, value?, json? }` or `{ error, phase }`.
 * - modules: `files`, `variables?`, `known?`, and `expect`, which is `{ outputs, resources }` or `{ error, message? }`.
 */
export function loadCases(...patterns) {
  return patterns.flatMap((pattern) => {
    const paths = globSync(`${pattern}.jsonl`, { cwd: CASES_DIRECTORY }).sort();
    if (paths.length === 0) throw new Error(`No case file matches the pattern "${pattern}".`);
    return paths.flatMap((path) => {
      const lines = readFileSync(join(CASES_DIRECTORY, path), "utf8").trimEnd().split("\n");
      return lines.map((line, index) => ({ id: `${path}:${index + 1}`, ...JSON.parse(line) }));
    });
  });
}

const mapValues = (object, transform) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, transform(value)]));

/** Returns the `scope` and the compile `options` that give an expression a case's `vars` as `var.NAME`. */
export function createExpressionInputs(vars = {}) {
  const attributes = Object.entries(vars).map(([name, { type = "any" }]) => `${name} = ${type}\n`);
  const isTyped = Object.values(vars).some(({ type }) => type);
  return {
    scope: { var: structuredClone(mapValues(vars, ({ value }) => value)) },
    options: isTyped ? { types: { var: `object({\n${attributes.join("")}})` } } : {},
  };
}

/**
 * Converts a result to the recorded form, which has only doubles and no negative zero. An instance of any other class
 * is returned unchanged, so that it equals no recorded value.
 */
export function toRecordedValue(value) {
  if (isSensitive(value)) return { $sensitive: toRecordedValue(value.reveal()) };
  if (isUnknown(value)) return { $unknown: true };
  if (typeof value === "bigint" || typeof value === "number") return Number(value) + 0;
  if (Array.isArray(value)) return value.map(toRecordedValue);
  return value && Object.getPrototypeOf(value) === Object.prototype ? mapValues(value, toRecordedValue) : value;
}

const isAtOrBefore = ([line, column], [otherLine, otherColumn]) => (line - otherLine || column - otherColumn) <= 0;

/** Tests whether an `HclError`'s range overlaps or adjoins the range recorded in `expect`. */
export function overlapsRecordedRange({ start, end }, expect) {
  return isAtOrBefore([start.line, start.column], expect.end) && isAtOrBefore(expect.start, [end.line, end.column]);
}

/**
 * Terraform's summaries that may differ, and their counterparts. The cases were recorded as arguments in a module,
 * whereas a standalone expression has no reference rules, since any name can be input, and no newline to end it.
 */
export const STANDALONE_SUMMARIES = {
  "Invalid reference": "Unknown variable",
  "Missing newline after argument": "Extra characters after expression",
};
