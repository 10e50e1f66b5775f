import type { HclError } from "../support/error.js";
import type { Value } from "../values/model.js";
import type { BlockDescriptor } from "./descriptors.js";

/** Receives the arguments of an instance, as in `resources`, and returns its attributes. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the provider's schema says what the arguments are
export type KnownFunction = (values: Record<string, any>) => object | null | undefined;

/** The second argument of a compiled module. */
export interface ModuleContext {
  /** Attributes that a provider would compute, by address. An address without a key, or a type, applies to every instance. */
  readonly known?: Readonly<Record<string, object | KnownFunction | undefined>>;
  /** `terraform.workspace`. */
  readonly workspace?: string;
}

export type InstanceKey = string | number | undefined;

/** Terraform's `action_reason` for a data source that it reads during apply. */
export type Deferral =
  "read_because_config_unknown" | "read_because_dependency_pending" | "read_because_check_nested_block";

/** One instance of a managed resource or of a data source. */
export interface PlannedResource {
  readonly address: string;
  /** Such as `module.a["x"].module.b`. Empty in the root module. */
  readonly moduleAddress: string;
  readonly mode: "managed" | "data";
  readonly type: string;
  readonly name: string;
  readonly key: InstanceKey;
  /** The non-null arguments, and for each nested block type a tuple of objects of the same form. */
  readonly values: Record<string, Value>;
  readonly schema?: BlockDescriptor;
  /** The attributes that its provider's rule computes. A data source also has all those of `known` and the state. */
  readonly computed?: Readonly<Record<string, Value>>;
  readonly deferral?: Deferral;
}

/** The results of a root module with their types, exact numbers and marks, for the CLI. */
export interface Plan {
  /** An output that is declared sensitive is `Marked`. */
  readonly outputs: Record<string, Value>;
  readonly locals: Record<string, Value>;
  readonly resources: PlannedResource[];
  /** The failed assertions of `check` blocks, and the disagreements with schemas that are not exact. */
  readonly warnings: HclError[];
  /** The value of the console expression, if there is one. */
  readonly value?: Value;
}
