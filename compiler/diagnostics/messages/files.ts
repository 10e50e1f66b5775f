// Errors in reading source files and in locating the modules that they call.
import { HclError } from "../../../runtime/support/error.js";
import { quoteString } from "../../../runtime/support/message-format.js";
import { formatSuggestion } from "../../../runtime/support/suggest.js";
import { createErrorAt, type Span } from "../source-file.js";

const INSTALL_HINT = "Run `terraform init` in the root module's directory; hcl2js downloads nothing.";

export function createInvalidEncodingError(
  filename: string,
  [first, second]: Uint8Array,
  { line, column } = { line: 1, column: 1 },
): HclError {
  const isUtf16 = first === 0 || second === 0 || (first >= 0xfe && first + second === 0xfe + 0xff);
  const detail = `${quoteString(filename)} ${isUtf16 ? "is encoded as UTF-16" : "has bytes that are not UTF-8"}. Save it as UTF-8.`;
  return new HclError({ code: "invalid-character-encoding", summary: "Invalid character encoding" }, detail, [
    { filename, lines: {} },
    line,
    column,
    line,
    column,
  ]);
}

export function createInvalidLineEndingsError(filename: string): HclError {
  const detail = `${quoteString(filename)} has CR line endings. Save it with LF or CRLF line endings.`;
  return new HclError({ code: "invalid-line-endings", summary: "Invalid character" }, detail, [
    { filename, lines: {} },
    1,
    1,
    1,
    1,
  ]);
}

export function createInvalidFilesError(): HclError {
  return new HclError(
    { code: "invalid-module-files", summary: "Invalid module files" },
    'The files argument must be a plain object, such as { "main.tf": "..." }.',
  );
}

export function createInvalidContentsError(path: string): HclError {
  return new HclError(
    { code: "invalid-module-files", summary: "Invalid module files" },
    `The contents of ${quoteString(path)} must be a Uint8Array, or a string with no lone surrogate.`,
  );
}

export function createConflictingPathError(path: string): HclError {
  return new HclError(
    { code: "invalid-module-files", summary: "Invalid module files" },
    `The path ${quoteString(path)} occurs twice, or as both a file and a directory.`,
  );
}

export function createInvalidIncludeError(): HclError {
  return new HclError(
    { code: "invalid-include-option", summary: "Invalid include option" },
    "The include option must be an array of globs.",
  );
}

export function createGlobOutsideRootError(glob: string): HclError {
  return new HclError(
    { code: "invalid-include-option", summary: "Invalid include option" },
    `The glob ${quoteString(glob)} must be relative to the root, and stay inside it or a module's directory.`,
  );
}

export function createMalformedGlobError(glob: string, segment: string): HclError {
  return new HclError(
    { code: "invalid-include-option", summary: "Invalid include option" },
    `The glob ${quoteString(glob)} is malformed at ${quoteString(segment)}. Braces cannot contain a "/".`,
  );
}

export function createMissingSourceError(path: string): HclError {
  return new HclError(
    { code: "failed-to-read-module-directory", summary: "Failed to read module directory" },
    `There is no file or directory at ${quoteString(path)}.`,
  );
}

export function createNoConfigurationError(directory: string): HclError {
  return new HclError(
    { code: "no-configuration-files", summary: "No configuration files" },
    `The directory ${quoteString(directory)} has no .tf or .tf.json file.`,
  );
}

export function createUnreadableModuleError(span: Span, directory: string): HclError {
  return createErrorAt(
    span,
    { code: "unreadable-module-directory", summary: "Unreadable module directory" },
    `There is no directory at ${quoteString(directory)}.`,
  );
}

export function createInvalidSourceError(span: Span, source: string): HclError {
  return createErrorAt(
    span,
    { code: "invalid-module-source-address", summary: "Invalid module source address" },
    `The source ${quoteString(source)} is neither a registry address nor a URL. For a local directory, write ${quoteString(`./${source}`)}.`,
  );
}

export function createVersionWithoutRegistryError(span: Span, source: string): HclError {
  return createErrorAt(
    span,
    { code: "invalid-registry-module-source-address", summary: "Invalid registry module source address" },
    `A module call that sets version must have a registry address as its source; received ${quoteString(source)}.`,
  );
}

export function createInvalidVersionError(span: Span, constraint: string): HclError {
  return createErrorAt(
    span,
    { code: "invalid-version-constraint", summary: "Invalid version constraint" },
    `The version argument must be a constraint such as "1.2.3", "~> 1.2" or ">= 1.2, < 2"; received ${quoteString(constraint)}.`,
  );
}

export function createModuleNotInstalledError(span: Span, source: string, directory: string): HclError {
  return createErrorAt(
    span,
    { code: "module-not-installed", summary: "Module not installed" },
    `${quoteString(source)} is not in ${quoteString(directory)}. ${INSTALL_HINT}`,
  );
}

export function createSourceChangedError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "module-source-has-changed", summary: "Module source has changed" },
    `The source argument differs from the source of the installed module. ${INSTALL_HINT}`,
  );
}

export function createVersionChangedError(span: Span, installedVersion = ""): HclError {
  return createErrorAt(
    span,
    { code: "module-version-requirements-have-changed", summary: "Module version requirements have changed" },
    `The installed version, ${quoteString(installedVersion)}, does not satisfy the version argument. ${INSTALL_HINT}`,
  );
}

export function createInvalidManifestError(span: Span, path: string): HclError {
  return createErrorAt(
    span,
    { code: "failed-to-read-module-manifest", summary: "Failed to read module manifest" },
    `The manifest ${quoteString(path)} is malformed. ${INSTALL_HINT}`,
  );
}

export function createRecursiveModuleError(span: Span, directory: string): HclError {
  return createErrorAt(
    span,
    { code: "recursive-module-call", summary: "Recursive module call" },
    `The module in ${quoteString(directory)} calls itself, directly or indirectly, so it would exceed any "sourceDepth" limit. Terraform loads a module even if its count is zero.`,
  );
}

export function createNonConstantArgumentError(span: Span, argumentName: string): HclError {
  return createErrorAt(
    span,
    { code: "non-constant-module-argument", summary: `Invalid module ${argumentName}` },
    `The ${argumentName} argument of a module call can refer only to const variables, locals and path.`,
  );
}

export function createUnknownConstantError(span: Span, argumentName: string, address: string): HclError {
  return createErrorAt(
    span,
    { code: "unknown-module-argument", summary: `Unknown module ${argumentName}` },
    `The ${argumentName} argument of a module call is evaluated at compile time, so ${address} must have a value at compile time, and const = true unless the dialect is OpenTofu (--dialect opentofu).`,
  );
}

export function createProviderInExpandedModuleError(span: Span, filename: string): HclError {
  return createErrorAt(
    span,
    { code: "provider-in-expanded-module", summary: "Module is incompatible with count, for_each, and depends_on" },
    `${quoteString(filename)} configures a provider. Move that block to the root module.`,
  );
}

export function createEphemeralRootOutputError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "ephemeral-output-not-allowed", summary: "Ephemeral output not allowed" },
    "Only a child module can declare ephemeral outputs.",
  );
}

export function createWrongJsonTypeError(span: Span, subject: string): HclError {
  return createErrorAt(
    span,
    { code: "incorrect-json-value-type", summary: "Incorrect JSON value type" },
    `Expected a JSON object, or an array of objects, for ${subject}.`,
  );
}

export function createMissingJsonLabelError(span: Span, type: string): HclError {
  return createErrorAt(
    span,
    { code: "missing-block-label", summary: "Missing block label" },
    `The object must have at least one property, whose name is a label of the ${type} block.`,
  );
}

export function createExtraneousPropertyError(span: Span, name: string, names: string[]): HclError {
  return createErrorAt(
    span,
    { code: "extraneous-json-object-property", summary: "Extraneous JSON object property" },
    `No argument or block type named ${quoteString(name)} is expected here.${formatSuggestion(name, names)}`,
  );
}
