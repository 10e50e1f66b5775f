import type { HclError } from "../../../runtime/support/error.js";
import type { Expansion, Output } from "../../config/index.js";
import type { TypedVariable } from "../../evaluate/typed-variable.js";
import type { Program } from "../../js/module.js";
import type { StaticType } from "../../types/static-type.js";

export type RootVariable = TypedVariable;

export interface RootOutput {
  readonly declaration: Output;
  readonly staticType: StaticType;
}

export interface ManagedResource {
  /** Without instance keys: `module.a.aws_vpc.this`. */
  readonly address: string;
  /** Each step of `address` with its expansion: `[["module.a", "count"], ["aws_vpc.this", undefined]]`. */
  readonly addressSteps: readonly (readonly [address: string, expansion: Expansion["kind"] | undefined])[];
  /** The object type of the arguments and nested blocks. An argument whose value is null is omitted. */
  readonly staticType: StaticType;
}

/** The inputs and results of a root module. With the `targets` option, only the targets and their dependencies. */
export interface ModuleInterface {
  readonly variables: RootVariable[];
  readonly outputs: RootOutput[];
  readonly locals: Map<string, StaticType>;
  readonly resources: ManagedResource[];
  /** Whether the configuration has `check` blocks. If so, the result has `warnings`, an array of `HclError`. */
  hasWarnings: boolean;
}

/** Its default export is `(variables, context?: ModuleContext) => { outputs, locals, resources }`. */
export interface ModuleProgram extends Program, ModuleInterface {
  /** The disagreements with provider schemas that are not exact, and what a call may need and lacks. */
  readonly warnings?: readonly HclError[];
}
