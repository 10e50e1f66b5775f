// `hcl2js test`.
import { dirname, resolve } from "node:path";
import { HclError } from "../../../runtime/support/error.js";
import { createUnknownTestFileError } from "../../diagnostics/messages/cli.js";
import { createInvalidModuleDirectoryError } from "../../diagnostics/messages/file-system.js";
import { joinPaths } from "../../files/paths.js";
import { DiskFileSystem, getFileStatus } from "../../node/disk.js";
import { DEFAULT_TEST_DIRECTORY, TestSession } from "../../node/test-session.js";
import { waitUntilChanged } from "../../node/watch.js";
import { readWorkspace } from "../../node/workspace.js";
import { runTestFile, type FileReport } from "../../testing/report.js";
import type { Arguments } from "../arguments.js";
import {
  getDialectOption,
  getRootOption,
  loadHostFunctions,
  parseLimitOptions,
  readProviderSchemas,
} from "../settings.js";
import { writeOutput } from "../terminal.js";
import { createTestVariableReader } from "../variables.js";
import { parseReportOptions, reportResults, type ReportOptions } from "./final-report.js";
import { JsonReporter } from "./json-reporter.js";
import type { Reporter } from "./reporter.js";
import { TextReporter } from "./text-reporter.js";

/** The last result of a file under `--watch`. The disk of its session has recorded what only this file read. */
interface WatchedFile {
  readonly session: TestSession;
  readonly report: FileReport;
}

/** Returns the highest missing ancestor of `path`, which may be `path` itself. Returns nothing if `path` exists. */
function findPathToCreate(path: string): string[] {
  if (getFileStatus(path)) return [];
  return getFileStatus(dirname(path)) || dirname(path) === path ? [path] : findPathToCreate(dirname(path));
}

class TestCommand {
  readonly #reportOptions: ReportOptions;
  readonly #reporter: Reporter;
  readonly #watchedFiles = new Map<string, WatchedFile>();
  /** The disks that `--watch` polls after the current pass. */
  #disks: DiskFileSystem[] = [];

  constructor(private readonly args: Arguments) {
    const directory = args.operand ?? ".";
    if (!getFileStatus(directory)?.isDirectory()) throw createInvalidModuleDirectoryError(directory);
    this.#reportOptions = parseReportOptions(args);
    this.#reporter = new (args.has("json") ? JsonReporter : TextReporter)(args.has("verbose"), this.#createDisk().root);
  }

  #createDisk(): DiskFileSystem {
    return new DiskFileSystem(this.args.operand ?? ".", { root: getRootOption(this.args) });
  }

  async #openSession(filter: readonly string[]): Promise<TestSession> {
    const { args } = this;
    const disk = this.#createDisk();
    this.#disks.push(disk);
    // Creating a report must not count as a change.
    const { junitPath, lcovPath } = this.#reportOptions;
    const reportPaths = [junitPath, lcovPath].filter((path) => path !== undefined);
    disk.excludeFromListings(reportPaths.flatMap(findPathToCreate));
    for (const path of args.getAll("provider-schema")) disk.recordRead(resolve(path));
    const limits = parseLimitOptions(args);
    const testDirectory = args.get("test-directory") ?? DEFAULT_TEST_DIRECTORY;
    return new TestSession(disk, {
      limits,
      testDirectory,
      filter: filter.length > 0 ? filter : undefined,
      mockProviders: args.has("mock-providers"),
      coverage: lcovPath !== undefined,
      providerSchemas: readProviderSchemas(args),
      dialect: getDialectOption(args),
      functions: await loadHostFunctions(args, limits),
      workspace: readWorkspace(disk),
      readVariable: createTestVariableReader(args, disk, testDirectory, limits),
    });
  }

  /** Runs the file at `path` in a session of its own, unless nothing that it read last time has changed. */
  async #updateWatchedFile(path: string): Promise<WatchedFile> {
    const previous = this.#watchedFiles.get(path);
    if (previous && !previous.session.disk.hasChanged()) {
      this.#disks.push(previous.session.disk);
      return previous;
    }
    const session = await this.#openSession([path]);
    const watchedFile = { session, report: runTestFile(session.suite, path, this.#reporter) };
    this.#watchedFiles.set(path, watchedFile);
    return watchedFile;
  }

  async #runFiles(): Promise<number> {
    const filter = this.args.getAll("filter").map((path) => joinPaths(path));
    const session = await this.#openSession(filter);
    const paths = session.suite.files.map(({ path }) => path);
    for (const path of new Set(filter).difference(new Set(paths)))
      this.#reporter.onDiagnostic(createUnknownTestFileError(path), "warning");
    this.#reporter.onSuiteStart(session.suite.files);
    const sessions = [session];
    const reports: FileReport[] = [];
    for (const path of paths) {
      const watchedFile = this.args.has("watch") ? await this.#updateWatchedFile(path) : undefined;
      if (watchedFile) sessions.push(watchedFile.session);
      reports.push(watchedFile?.report ?? runTestFile(session.suite, path, this.#reporter));
    }
    return reportResults(reports, sessions, this.#reportOptions, this.#reporter);
  }

  /** Returns the exit status. */
  async runOnce(): Promise<number> {
    this.#disks = [];
    try {
      return await this.#runFiles();
    } catch (error) {
      if (!(error instanceof HclError)) throw error;
      for (const diagnostic of error.diagnostics) this.#reporter.onDiagnostic(diagnostic, "error");
      return 1;
    }
  }

  hasChanged(): boolean {
    return this.#disks.some((disk) => disk.hasChanged());
  }
}

export async function run(args: Arguments): Promise<number> {
  for (const command = new TestCommand(args); ;) {
    const status = await command.runOnce();
    if (!args.has("watch")) return status;
    writeOutput("stderr", "\nWatching for changes.\n");
    await waitUntilChanged(command);
  }
}
