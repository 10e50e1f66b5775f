import { decodeTypedInput } from "../../runtime/host/decode-typed.js";
import { runIsolated } from "../../runtime/support/evaluation-state.js";
import { getOwnProperty } from "../../runtime/support/records.js";
import { anyType } from "../../runtime/values/types.js";
import { createInvalidModuleDirectoryError } from "../diagnostics/messages/file-system.js";
import { createInvalidOptionError } from "../diagnostics/messages/options.js";
import { checkObject } from "../options/options.js";
import type { FileCoverage } from "../testing/coverage/coverage.js";
import { runTestFile, summarizeFiles, type FileReport, type TestSummary } from "../testing/report.js";
import { DiskFileSystem, getFileStatus, type DiskOptions } from "./disk.js";
import { getCoverage, TestSession, type SessionOptions } from "./test-session.js";

export interface RunTestsOptions extends Omit<SessionOptions, "readVariable">, DiskOptions {
  /** The global variables. No environment variable or variables file is read. */
  readonly variables?: Readonly<Record<string, unknown>>;
}

export interface TestResults extends TestSummary {
  readonly files: readonly FileReport[];
  /** Present if the option `coverage` is set. Paths are relative to the current directory. */
  readonly coverage?: readonly FileCoverage[];
}

function checkArguments(directory: string, options: RunTestsOptions): void {
  if (typeof directory !== "string") throw createInvalidOptionError("The module's directory", "a string", directory);
  if (!getFileStatus(directory)?.isDirectory()) throw createInvalidModuleDirectoryError(directory);
  checkObject("The options argument", options);
  const { variables = {}, filter = [], testDirectory = "" } = options;
  checkObject('The option "variables"', variables);
  if (!Array.isArray(filter) || filter.some((path) => typeof path !== "string"))
    throw createInvalidOptionError('The option "filter"', "an array of strings", filter);
  if (typeof testDirectory !== "string")
    throw createInvalidOptionError('The option "testDirectory"', "a string", testDirectory);
}

/** Runs the test files of the module in `directory`. Throws only if the module or a test file cannot be loaded. */
export function runTests(directory: string, options: RunTestsOptions = {}): TestResults {
  checkArguments(directory, options);
  return runIsolated(() => {
    const session = new TestSession(new DiskFileSystem(directory, options), {
      ...options,
      readVariable(name) {
        const input = getOwnProperty(options.variables ?? {}, name);
        return input === undefined ? undefined : decodeTypedInput(anyType, input);
      },
    });
    const files = session.suite.files.map(({ path }) => runTestFile(session.suite, path));
    return { ...summarizeFiles(files), files, ...(options.coverage && { coverage: getCoverage([session]) }) };
  });
}
