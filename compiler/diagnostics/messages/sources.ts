// Errors in the sources that are not modules, and in what any source imports: files and host functions.
import { REFERENCE_TO_UNDECLARED_INPUT_VARIABLE } from "../../../runtime/errors/catalogue.js";
import { HclError } from "../../../runtime/support/error.js";
import { quoteString } from "../../../runtime/support/message-format.js";
import { formatSuggestion } from "../../../runtime/support/suggest.js";
import { createErrorAt, type Span } from "../source-file.js";

const INVALID_FUNCTIONS_OPTION = { code: "invalid-functions-option", summary: "Invalid functions option" };

export function createMissingSourceError(path: string): HclError {
  const kind = { code: "failed-to-read-file", summary: "Failed to read file" };
  return new HclError(kind, `There is no file or directory at ${quoteString(path)}.`);
}

export function createUnsupportedSourceError(path: string): HclError {
  const kind = { code: "unsupported-kind-of-source", summary: "Unsupported kind of source" };
  const expected = "a directory, or a .tf, .tf.json, .hcl, .tftpl, .tfvars or .tfvars.json file";
  return new HclError(kind, `The source must be ${expected}; received ${quoteString(path)}.`);
}

export function createThenExportError(span: Span): HclError {
  const detail =
    'A module that exports "then" cannot be loaded with import(), which treats it as a promise. Rename the argument.';
  return createErrorAt(span, { code: "reserved-name", summary: "Reserved name" }, detail);
}

export function createUndeclaredVariableError(span: Span, name: string, declaredNames: Iterable<string>): HclError {
  const detail = `No variable block declares ${quoteString(name)}.${formatSuggestion(name, declaredNames)}`;
  return createErrorAt(span, REFERENCE_TO_UNDECLARED_INPUT_VARIABLE, detail);
}

export function createVariablesFileBlockError(span: Span, type: string): HclError {
  const kind =
    type === "variable"
      ? { code: "variable-declaration-in-tfvars-file", summary: "Variable declaration in .tfvars file" }
      : { code: "unexpected-block", summary: `Unexpected "${type}" block` };
  return createErrorAt(
    span,
    kind,
    `A variables file may contain only "name = value" arguments; found a ${type} block.`,
  );
}

/** `cause` is the detail of the failed conversion. Omit it for a sensitive or ephemeral variable. */
export function createDefaultTypeError(span: Span, address: string, cause?: string): HclError {
  const kind = { code: "invalid-default-value-for-variable", summary: "Invalid default value for variable" };
  return createErrorAt(
    span,
    kind,
    `The default is not convertible to the type of ${address}${cause ? `: ${cause}` : ""}.`,
  );
}

export function createSensitiveFileError(span: Span, path: string): HclError {
  const detail =
    `The generated code would contain sensitive data from ${quoteString(path)}. ` +
    "Pass the data in a sensitive variable, or build with an --include glob that covers the file.";
  return createErrorAt(span, { code: "sensitive-file-not-included", summary: "Sensitive file not included" }, detail);
}

export function createFunctionsOptionError(): HclError {
  return new HclError(
    INVALID_FUNCTIONS_OPTION,
    'The option "functions" must be an object that maps names to declarations.',
  );
}

/** `predicate` completes the sentence whose subject is the function. */
export function createHostDeclarationError(name: string, predicate: string): HclError {
  return new HclError(INVALID_FUNCTIONS_OPTION, `The function ${quoteString(name)} ${predicate}.`);
}

export function createUnavailableHostFunctionError(
  span: Span,
  name: string,
  property: "implementation" | "import",
): HclError {
  const purpose = property === "import" ? "for generated code to use" : "to call in this process";
  return createErrorAt(
    span,
    INVALID_FUNCTIONS_OPTION,
    `The function ${name} is declared, but it has no "${property}" ${purpose}.`,
  );
}
