// A test file, decoded but not evaluated.
import type { CheckRule, InputVariable } from "../config/index.js";
import type { ModuleLocator } from "../config/load.js";
import type { Argument, Expression, Span } from "../syntax/ast.js";

/** A `mock_resource`, `mock_data` or `override_*` block. */
export interface MockData {
  /** Its `defaults`, `values` or `outputs`. */
  readonly values: Expression | undefined;
  /** Whether a new resource has its computed attributes already in the plan. */
  readonly isUsedInPlan: boolean;
  readonly span: Span;
}

/** By the address of the target, with the instance keys that it is written with. */
export type Overrides = ReadonlyMap<string, MockData>;

export interface MockProvider {
  /** By resource type. That of a data source has the prefix `data.`. */
  readonly types: ReadonlyMap<string, MockData>;
  readonly overrides: Overrides;
}

export interface PlanOptions {
  readonly isRefreshOnly: boolean;
  readonly replacedAddresses: readonly string[];
  readonly targets: readonly string[];
}

export interface RunBlock {
  readonly name: string;
  readonly command: "plan" | "apply";
  readonly module: ModuleLocator | undefined;
  /** Absent if each module has its own state. */
  readonly stateKey: string | undefined;
  readonly isParallel: boolean;
  readonly variables: readonly Argument[];
  /** For a provider configuration of the module, that of the test file. If empty, equal names correspond. */
  readonly providers: ReadonlyMap<string, string>;
  readonly overrides: Overrides;
  readonly planOptions: PlanOptions;
  readonly assertions: readonly CheckRule[];
  /** The span of each element of `expect_failures`, by its address. */
  readonly expectedFailures: ReadonlyMap<string, Span>;
}

export interface TestFile {
  /** Relative to the directory of the module under test. */
  readonly path: string;
  readonly variables: ReadonlyMap<string, Expression>;
  readonly declarations: ReadonlyMap<string, InputVariable>;
  /** By configuration, such as `aws` or `aws.west`. The value is undefined for a `provider` block. */
  readonly providers: ReadonlyMap<string, MockProvider | undefined>;
  readonly overrides: Overrides;
  readonly runs: readonly RunBlock[];
}
