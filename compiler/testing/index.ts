// Runs `.tftest.hcl` files on the module interpreter, with mocked providers.
import { compareStrings } from "../../runtime/support/strings.js";
import { ALL_FUNCTIONS } from "../builtins/all-groups.js";
import { collectErrors } from "../diagnostics/collect-errors.js";
import type { FileSystem } from "../files/file-system.js";
import { joinPaths } from "../files/paths.js";
import { createLoadOptions } from "../frontends/module.js";
import { resolveLimits } from "../options/options.js";
import type { SuiteContext } from "./context.js";
import { loadTestFile } from "./decode-file.js";
import { TestModules } from "./modules.js";
import type { TestOptions, TestSuite } from "./results.js";
import { runTestFile, type LoadedTestFile } from "./run-file.js";
import { listFiles } from "./syntax.js";

const TEST_FILE = /^[^.].*\.tftest\.(hcl|json)$/s;

function findTestFiles(context: SuiteContext): string[] {
  const { testDirectory = "tests", filter = [] } = context.options;
  const paths = new Set([".", testDirectory].flatMap((directory) => listFiles(context, directory, TEST_FILE)));
  const selected = filter.length === 0 ? paths : paths.intersection(new Set(filter.map((path) => joinPaths(path))));
  return [...selected].sort(compareStrings);
}

/**
 * Loads the module in `directory`, its test files and the modules that they name, and throws their errors. An error of
 * the validation pass is instead an error of each run that evaluates the module.
 */
export function loadTestSuite(fileSystem: FileSystem, directory: string, options: TestOptions = {}): TestSuite {
  const { evaluate } = createLoadOptions({ ...options, builtIns: ALL_FUNCTIONS });
  const context: SuiteContext = { fileSystem, directory, options, limits: resolveLimits(options), evaluate };
  const modules = new TestModules(context);
  const files = new Map<string, LoadedTestFile>();
  collectErrors((diagnostics) => {
    for (const path of findTestFiles(context)) {
      diagnostics.recover(() => {
        const file = loadTestFile(path, context);
        files.set(path, { ...file, roots: file.runs.map((run) => modules.loadRunModule(run, path)) });
      });
    }
  });
  return {
    roots: modules.roots,
    files: Array.from(files.values(), ({ path, runs }) => ({ path, runNames: runs.map(({ name }) => name) })),
    runFile: (path) => runTestFile(files.get(path)!, modules, context),
  };
}
