import type { Limits } from "../../runtime/support/limit-options.js";
import type { Evaluator, FileSystem } from "../config/index.js";
import type { TestOptions } from "./results.js";

/** What all files of a suite share. */
export interface SuiteContext {
  readonly fileSystem: FileSystem;
  /** The directory of the module under test. */
  readonly directory: string;
  readonly options: TestOptions;
  readonly limits: Limits;
  /** Evaluates the settings of blocks at load time. */
  readonly evaluate: Evaluator | undefined;
}
