import { createMemoryFileSystem } from "../../dist/compiler/files/file-system.js";
import { loadTestSuite } from "../../dist/compiler/testing/index.js";

/** Runs the test files among `files`. Returns the result of each run, with its `path`, and the errors of no run. */
export function runTestFiles(files, options) {
  const suite = loadTestSuite(createMemoryFileSystem(files), ".", options);
  const runs = [];
  const fileErrors = [];
  for (const { path } of suite.files) {
    const results = suite.runFile(path);
    let step;
    while (!(step = results.next()).done) runs.push({ path, ...step.value });
    fileErrors.push(...step.value);
  }
  return { runs, fileErrors };
}
