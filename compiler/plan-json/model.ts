// The types of the plan document, for `planModule`. Its names are Terraform's.
/* eslint-disable @typescript-eslint/no-explicit-any -- a provider's schema says what a resource's attributes are */
import type { Range } from "../../runtime/support/error.js";

/** The header of a block. `file` is relative to the `root` option. */
export interface BlockLocation {
  file: string;
  range: Omit<Range, "filename">;
}

interface ResourceIdentity {
  address: string;
  mode: "managed" | "data";
  type: string;
  name: string;
  index?: string | number;
  provider_name: string;
}

export interface PlanChange<Value = any> {
  actions: ("create" | "read" | "no-op")[];
  before: Value | null;
  /** Omits each unknown value, and has null for each sensitive one. */
  after: Value;
  after_unknown: any;
  before_sensitive: any;
  after_sensitive: any;
  /** Set for the target of an `import` block. */
  importing?: { id?: string; identity?: Record<string, any>; unknown?: true };
}

export interface ResourceChange extends ResourceIdentity {
  module_address?: string;
  /** Why a data source is read during apply. */
  action_reason?: string;
  change: PlanChange<Record<string, any>>;
  /** `module_calls` has the `module` blocks that lead to the resource, innermost first. */
  location: BlockLocation & { module_calls: (BlockLocation & { address: string })[] };
}

export interface ModuleValues {
  address?: string;
  resources?: (ResourceIdentity & {
    schema_version: number;
    values: Record<string, any>;
    sensitive_values: Record<string, any>;
  })[];
  child_modules?: ModuleValues[];
}

export interface PlanValues {
  outputs?: Record<string, { sensitive: boolean; type?: unknown; value?: any }>;
  root_module: ModuleValues;
}

type CheckStatus = "pass" | "fail" | "unknown" | "error";

export interface PlanCheck {
  address: { kind: string; name: string; to_display: string; module?: string; mode?: string; type?: string };
  status: CheckStatus;
  instances?: {
    address: { to_display: string; module?: string; instance_key?: string | number };
    status: CheckStatus;
    problems?: { message: string }[];
  }[];
}

export interface PlanDocument {
  format_version: string;
  terraform_version: string;
  variables?: Record<string, { value: any }>;
  planned_values: PlanValues;
  resource_changes: ResourceChange[];
  output_changes: Record<string, PlanChange>;
  prior_state?: { format_version: string; terraform_version: string; values: PlanValues };
  configuration: { provider_config?: Record<string, any>; root_module: Record<string, any> };
  relevant_attributes?: { resource: string; attribute: (string | number)[] }[];
  checks?: PlanCheck[];
  timestamp: string;
  applyable: boolean;
  complete: boolean;
  errored: boolean;
}
