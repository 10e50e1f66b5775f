// Removes the contents of files from errors, which are written to logs. Other thrown values pass through unchanged.
import { HclError } from "../../runtime/support/error.js";
import { combineErrors } from "../diagnostics/diagnostic-list.js";

/** The errors whose detail quotes only the name of a file, a variable or a limit. */
const UNREDACTED_CODES = [
  "invalid-character-encoding",
  "attribute-redefined",
  "duplicate-attribute-definition",
  "limit-exceeded",
];
const QUOTATION = /"(?:[^"\\]|\\.)*"|^\\\S+|U\+\w+/g;
/** The quotations that are HCL syntax, and not text from the file. */
const SYNTAX_QUOTATION = /^"(\W*|in|if|(end)?for|name = value)"$/;

function mapDiagnostics(thrown: unknown, replace: (error: HclError) => HclError): unknown {
  if (!(thrown instanceof HclError)) return thrown;
  const errors = thrown.diagnostics.map(replace);
  return errors.every((error, index) => error === thrown.diagnostics[index]) ? thrown : combineErrors(errors);
}

function copyWithoutExcerpt(error: HclError, detail = error.detail): HclError {
  if (!error.range) return error;
  const { filename, start, end } = error.range;
  return new HclError(error, detail, [{ filename, lines: {} }, start.line, start.column, end.line, end.column]);
}

function copyWithoutContents(error: HclError): HclError {
  if (UNREDACTED_CODES.includes(error.code)) return copyWithoutExcerpt(error);
  const detail = error.detail.replace(QUOTATION, (text) => (SYNTAX_QUOTATION.test(text) ? text : "(redacted)"));
  return copyWithoutExcerpt(error, detail);
}

/** Keeps the location but not the source line. `detail`, if given, replaces the detail. */
export function removeSourceExcerpt(thrown: unknown, detail?: string): unknown {
  return mapDiagnostics(thrown, (error) => copyWithoutExcerpt(error, detail));
}

/** Removes the source line and every quoted token or key, for a file in which any of them may be a secret. */
export function redactContents(thrown: unknown): unknown {
  return mapDiagnostics(thrown, copyWithoutContents);
}

/** Applies `redactContents` to the errors located in a `.tfvars` file. */
export function redactValues(thrown: unknown): unknown {
  return mapDiagnostics(thrown, (error) =>
    /\.tfvars(\.json)?$/.test(error.range?.filename ?? "") ? copyWithoutContents(error) : error,
  );
}
