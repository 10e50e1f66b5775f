// A test suite on disk, with its coverage. The CLI and `runTests` share it.
import { isAbsolute, resolve } from "node:path";
import type { Module, ModuleConfigNode } from "../config/index.js";
import { getDataDirectory } from "../config/installed.js";
import { createInvalidTestDirectoryError } from "../diagnostics/messages/cli.js";
import { containsPath, joinPaths } from "../files/paths.js";
import { resolveLimits } from "../options/options.js";
import { computeCoverage, type FileCoverage } from "../testing/coverage/coverage.js";
import { BranchRecorder } from "../testing/coverage/recorder.js";
import { loadTestSuite } from "../testing/index.js";
import type { TestOptions, TestSuite } from "../testing/results.js";
import { relativePath, type DiskFileSystem } from "./disk.js";

export const DEFAULT_TEST_DIRECTORY = "tests";

/** Coverage keeps hot loops on the evaluator, which charges more for an iteration than generated code does. */
const COVERAGE_WORK_FACTOR = 20;

export interface SessionOptions extends Omit<TestOptions, "onBranch"> {
  readonly coverage?: boolean;
}

export class TestSession {
  readonly suite: TestSuite;
  readonly recorder = new BranchRecorder();

  constructor(
    readonly disk: DiskFileSystem,
    private readonly options: SessionOptions,
  ) {
    const { testDirectory = DEFAULT_TEST_DIRECTORY } = options;
    if (isAbsolute(testDirectory) || !containsPath(".", joinPaths(testDirectory)))
      throw createInvalidTestDirectoryError(testDirectory);
    const limits = resolveLimits(options);
    const coverageOptions = options.coverage && {
      onBranch: this.recorder.onBranch,
      limits: { ...limits, work: Math.min(limits.work * COVERAGE_WORK_FACTOR, Number.MAX_SAFE_INTEGER) },
    };
    this.suite = loadTestSuite(disk, disk.directory, { ...options, ...coverageOptions });
  }

  /** Returns the modules that coverage measures, by directory: all but installed ones and the tests' own. */
  listMeasuredModules(): [directory: string, module: Module][] {
    const { disk, options } = this;
    const testDirectory = joinPaths(disk.directory, options.testDirectory ?? DEFAULT_TEST_DIRECTORY);
    const excludedDirectories = [getDataDirectory(disk, disk.directory), testDirectory].filter(
      (directory) => !containsPath(directory, disk.directory),
    );
    const nodes: ModuleConfigNode[] = [...this.suite.roots];
    for (const node of nodes) for (const child of node.children.values()) nodes.push(child);
    return nodes
      .filter(({ directory }) => !excludedDirectories.some((excluded) => containsPath(excluded, directory)))
      .map(({ directory, module }) => [directory, module]);
  }
}

/** Returns the combined coverage of `sessions`, with paths relative to the current directory. */
export function getCoverage(sessions: readonly TestSession[]): FileCoverage[] {
  const modules = new Map(sessions.flatMap((session) => session.listMeasuredModules()));
  const recorders = sessions.map(({ recorder }) => recorder);
  return computeCoverage(modules.values(), recorders).map((file) => ({
    ...file,
    path: relativePath(process.cwd(), resolve(sessions[0].disk.root, file.path)),
  }));
}
