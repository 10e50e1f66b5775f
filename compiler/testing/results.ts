// The interface between the test runner and its reporters.
import type { Plan } from "../../runtime/module/model.js";
import type { HclError } from "../../runtime/support/error.js";
import type { Value } from "../../runtime/values/model.js";
import type { InputVariable, ModuleConfigNode } from "../config/index.js";
import type { BranchObserver } from "../evaluate/branches.js";
import type { ModuleOptions } from "../frontends/module.js";

export interface TestOptions
  extends Pick<ModuleOptions, "limits" | "providerSchemas" | "functions" | "dialect">, BranchObserver {
  /** Relative to the root module's directory. The default is `tests`. */
  readonly testDirectory?: string;
  /** The paths of the files to run, relative to the root module's directory. By default, all. */
  readonly filter?: readonly string[];
  /** Treats each provider that a file does not mock as if it had an empty `mock_provider` block. */
  readonly mockProviders?: boolean;
  readonly workspace?: string;
  /** Returns a global variable as the file at `testPath` sees it. `declaration` decides how a `-var` is parsed. */
  readonly readVariable?: (name: string, declaration: InputVariable | undefined, testPath: string) => Value | undefined;
}

/** `fail` is a false assertion, and `error` is any other error. */
export type TestStatus = "pass" | "fail" | "error" | "skip";

export interface RunResult {
  readonly name: string;
  readonly command: "plan" | "apply";
  readonly status: TestStatus;
  readonly diagnostics: readonly HclError[];
  readonly warnings: readonly HclError[];
  /** If the run was skipped because it needs a real provider, a sentence that names it. */
  readonly missingProvider?: string;
  /** The module that the run evaluated. */
  readonly root?: ModuleConfigNode;
  /** The planned or applied resources and outputs. */
  readonly plan?: Plan;
}

export interface TestSuite {
  /** The module under test, then those that the `module` blocks of runs name. */
  readonly roots: readonly ModuleConfigNode[];
  /** In execution order. Paths are relative to the root module's directory. */
  readonly files: readonly { readonly path: string; readonly runNames: readonly string[] }[];
  /** Yields the result of each run block in order, including those that are skipped. Returns the errors of no run. */
  runFile(path: string): Generator<RunResult, readonly HclError[]>;
}
