import { consumeStringBudget, createLimitError } from "../support/budget.js";
import type { DiagnosticKind, HclError, SourceLocation } from "../support/error.js";
import { evaluationState } from "../support/evaluation-state.js";
import type { Value } from "../values/model.js";
import { formatInstanceKey } from "./address.js";
import type { Attributes, ResourceOverrides } from "./known.js";
import type { InstanceKey, PlannedResource } from "./model.js";

/** Returns the planned arguments of a resource instance, and adds what the prior state determines to the overrides. */
export interface InstancePlanner {
  planInstance(
    module: ModuleInstance,
    address: string,
    key: InstanceKey,
    values: Record<string, Value>,
  ): Record<string, Value>;
  /** Whether the instance at `address`, which has been planned, has a change. If absent, every instance has one. */
  hasChange?(address: string): boolean;
}

/** One error in the value of an input variable. */
export interface VariableDiagnostic {
  readonly nodeIndex: number;
  readonly module: ModuleInstance;
  readonly errorKind: DiagnosticKind;
  readonly message: string;
  readonly location: SourceLocation;
}

/** A read of a resource attribute that is neither configured nor supplied by the caller. */
export interface UnknownAttributeRead {
  readonly nodeIndex: number;
  readonly module: ModuleInstance;
  readonly address: string;
  readonly attribute?: string;
}

/** An error message lists only a few unknown reads, so a long loop need not record all of them. */
const MAX_NODE_UNKNOWN_READ_COUNT = 4;

/** The state of one evaluation of a root module. */
export class ModuleEvaluation {
  readonly root: ModuleInstance = new ModuleInstance(this, 0, "", "", []);
  /** The instances of each module, by the module's index in the call tree. */
  readonly instances: ModuleInstance[][] = [[this.root]];
  readonly resources: PlannedResource[] = [];
  readonly dataSources: PlannedResource[] = [];
  /** The module instances in which a managed resource has a change, by its address without keys. */
  readonly changes = new Map<string, Set<ModuleInstance>>();
  /** The evaluated `provider` blocks, by the static prefix of a module and the block's name in it, such as `aws.east`. */
  readonly providers = new Map<string, Attributes>();
  readonly warnings: HclError[] = [];
  readonly diagnostics: VariableDiagnostic[] = [];
  readonly unknownReads: UnknownAttributeRead[] = [];
  /** The node and the module instance that are being evaluated. */
  nodeIndex = 0;
  module: ModuleInstance = this.root;
  #instanceCount = 0;

  constructor(
    readonly variables: Readonly<Record<string, unknown>>,
    readonly overrides: ResourceOverrides,
    readonly workspace: string,
    /** Absent in a compiled module, which has no prior state. */
    readonly planner?: InstancePlanner,
  ) {}

  /** Throws if `count` more instances would exceed the `instances` limit. Call it before creating them. */
  reserveInstances(count: number): void {
    if ((this.#instanceCount += count) > evaluationState.limits.instances) throw createLimitError("instances");
  }

  recordUnknownRead(address: string, attribute?: string): void {
    const { nodeIndex, module, unknownReads } = this;
    const earlierRead = unknownReads.at(-MAX_NODE_UNKNOWN_READ_COUNT);
    if (earlierRead?.nodeIndex !== nodeIndex || earlierRead.module !== module)
      unknownReads.push({ nodeIndex, module, address, attribute });
  }
}

/** An instance of a module. Generated code adds a property for each value; the names of those contain an underscore. */
export class ModuleInstance {
  constructor(
    readonly evaluation: ModuleEvaluation,
    /** The index of the module in a preorder traversal of the call tree. */
    readonly index: number,
    /** The prefix of the addresses in this instance, such as `module.a["x"].`. */
    readonly prefix: string,
    /** `prefix` without instance keys, such as `module.a.`. */
    readonly staticPrefix: string,
    /** The instance key of each module call, outermost first. */
    readonly keys: readonly InstanceKey[],
    readonly parent?: ModuleInstance,
    /** The index of the node that expanded the module's call. */
    readonly expansionNodeIndex?: number,
    /** With `value`, the `count.index`, or `each.key` and `each.value`, for the arguments of the module's call. */
    readonly key?: InstanceKey,
    readonly value?: Value,
  ) {}
}

/** Returns the absolute address of a resource or module instance. Consumes budget, since keys can be long. */
export function formatAddress({ prefix }: ModuleInstance, relativeAddress: string, key: InstanceKey): string {
  consumeStringBudget(prefix.length);
  return prefix + relativeAddress + formatInstanceKey(key);
}

export function addModuleInstance(
  parent: ModuleInstance,
  name: string,
  moduleIndex: number,
  key?: InstanceKey,
  value?: Value,
): ModuleInstance {
  const { evaluation } = parent;
  // The instances of a call with `count` or `for_each` were reserved on expansion.
  if (key === undefined) evaluation.reserveInstances(1);
  const prefix = `${formatAddress(parent, `module.${name}`, key)}.`;
  const instance = new ModuleInstance(
    evaluation,
    moduleIndex,
    prefix,
    `${parent.staticPrefix}module.${name}.`,
    [...parent.keys, key],
    parent,
    evaluation.nodeIndex,
    key,
    value,
  );
  (evaluation.instances[moduleIndex] ??= []).push(instance);
  return instance;
}
