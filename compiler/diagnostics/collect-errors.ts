import { HclError } from "../../runtime/support/error.js";
import { combineErrors, DiagnosticList } from "./diagnostic-list.js";

/** The order in which Terraform prints errors: by directory depth, then by filename, then by position. */
function compareErrors({ range: left }: HclError, { range: right }: HclError): number {
  if (!left || !right) return Number(!right) - Number(!left);
  const depthOrder = left.filename.split("/").length - right.filename.split("/").length;
  if (left.filename !== right.filename) return depthOrder || (left.filename < right.filename ? -1 : 1);
  return left.start.line - right.start.line || left.start.column - right.start.column;
}

/** Returns the result of `phase`. If it records or throws any error, throws all of them in source order instead. */
export function collectErrors<Result>(phase: (diagnostics: DiagnosticList) => Result): Result {
  const diagnostics = new DiagnosticList();
  try {
    const result = diagnostics.recover(() => phase(diagnostics));
    diagnostics.throwIfErrors();
    return result!;
  } catch (thrown) {
    if (!(thrown instanceof HclError)) throw thrown;
    const errors = thrown.diagnostics.toSorted(compareErrors);
    // Sorting may displace the previous first error, which must then list only itself.
    for (const error of errors) combineErrors([error]);
    throw combineErrors(errors);
  }
}
