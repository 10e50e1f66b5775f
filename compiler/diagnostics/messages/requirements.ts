// Warnings about what a call of a built module may need and the build does not provide.
import type { HclError } from "../../../runtime/support/error.js";
import { createErrorAt, type Span } from "../source-file.js";

export function createIncludeRequiredWarning(span: Span, functionName: string): HclError {
  return createErrorAt(
    span,
    { code: "include-required", summary: "No files are included" },
    `The path that ${functionName} reads is computed at run time, and generated code does not read the file system. ` +
      "A call that evaluates it fails, unless the build has an --include glob that matches the path.",
  );
}

export function createKnownValueRequiredWarning(span: Span, argument: string, address: string): HclError {
  return createErrorAt(
    span,
    { code: "known-value-required", summary: "Data source may be required" },
    `The ${argument} argument depends on ${address}, which a provider reads. ` +
      "A call in which its attributes determine the instances fails, unless known supplies them.",
  );
}
