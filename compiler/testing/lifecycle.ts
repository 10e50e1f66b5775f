// Decides the action for each resource instance in one plan or apply, and records the resulting state.
import { formatInstanceKey } from "../../runtime/module/address.js";
import type { Body } from "../../runtime/module/arguments.js";
import type { ModuleInstance } from "../../runtime/module/instance.js";
import type { InstanceKey } from "../../runtime/module/model.js";
import { getOwnProperty } from "../../runtime/support/records.js";
import { isWhollyKnown } from "../../runtime/values/walk.js";
import type { GraphNode, Resource } from "../config/index.js";
import { createPreventedDestroyError } from "../diagnostics/messages/tests.js";
import { restorePath } from "../planner/ignore-changes.js";
import { getReplacementTriggers, listInvalidatingResources } from "../planner/triggers.js";
import { isUnchanged } from "./attributes.js";
import type { PlanOptions } from "./model.js";
import type { InstanceProvider } from "./providers.js";
import type { Action, InstanceState, State } from "./state.js";
import { collectAncestors } from "./targets.js";

export interface ManagedInstance {
  readonly module: ModuleInstance;
  readonly resource: Resource;
  readonly key: InstanceKey;
  readonly address: string;
}

function applyIgnoreChanges({ ignoreChanges }: Resource, proposed: Body, prior: Body): Body {
  if (ignoreChanges === "all") return prior;
  return ignoreChanges.reduce((attributes, path) => restorePath(attributes, prior, path) as Body, proposed);
}

export class Lifecycle {
  /** The managed instances that have been planned or applied so far. */
  readonly instances = new Map<string, InstanceState>();
  /** The addresses, without keys, of the resources that have an instance with a change. */
  readonly #changedResources = new Set<string>();

  constructor(
    private readonly priorState: State,
    private readonly options: PlanOptions,
    /** In an apply, the instances of its plan, whose actions it follows. */
    private readonly plannedInstances: State | undefined,
  ) {}

  /**
   * Returns the attributes of a managed instance. Undefined if it does not exist and the plan is refresh-only.
   * `importInstance` is called if the prior state lacks the instance.
   */
  changeInstance(instance: ManagedInstance, provider: InstanceProvider, importInstance?: () => Body): Body | undefined {
    const { module, resource, address } = instance;
    const prior = this.priorState.get(address)?.attributes ?? importInstance?.();
    if (this.options.isRefreshOnly) return prior;
    const isApplied = this.plannedInstances !== undefined;
    const proposed = prior && applyIgnoreChanges(resource, provider.propose(prior), prior);
    const action = !proposed
      ? "create"
      : (this.plannedInstances?.get(address)?.action ?? this.#chooseAction(instance, provider, proposed, prior));
    if (action === "replace" && resource.preventDestroy) throw createPreventedDestroyError(resource.span, address);
    const attributes =
      action === "no-op"
        ? proposed!
        : action === "update"
          ? provider.update(proposed!, isApplied)
          : provider.create(isApplied);
    this.instances.set(address, { resource, attributes, action });
    if (action !== "no-op") this.#changedResources.add(module.staticPrefix + resource.address);
    return attributes;
  }

  /** Whether the data source or ephemeral resource of `node`, with the arguments `body`, is read only during the apply. */
  isReadDeferred(node: GraphNode & { kind: "resource" }, body: Body): boolean {
    if (this.plannedInstances) return false;
    if (!isWhollyKnown(body)) return true;
    const { preconditions, postconditions } = node.declaration;
    // A condition may depend on any ancestor.
    const dependencies =
      preconditions.length + postconditions.length > 0
        ? Array.from(collectAncestors([node]), ({ scope, declaration }) => scope.prefix + declaration.address)
        : listInvalidatingResources(node);
    return dependencies.some((address) => this.#changedResources.has(address));
  }

  #chooseAction(instance: ManagedInstance, provider: InstanceProvider, proposed: Body, prior: Body): Action {
    if (this.options.replacedAddresses.includes(instance.address) || this.#isReplacementTriggered(instance))
      return "replace";
    if (isUnchanged(proposed, prior)) return "no-op";
    return provider.requiresReplacement(proposed, prior) ? "replace" : "update";
  }

  #isReplacementTriggered({ module, resource, key }: ManagedInstance): boolean {
    return getReplacementTriggers(resource).some(({ address, getKey, attribute }) => {
      const target = module.prefix + address + formatInstanceKey(getKey?.(key));
      return this.instances.entries().some(([candidate, { action, attributes }]) => {
        if (candidate !== target && (getKey || !candidate.startsWith(`${target}[`))) return false;
        if (action !== "update" && action !== "replace") return false;
        if (attribute === undefined) return true;
        const prior = this.priorState.get(candidate)?.attributes ?? attributes;
        return !isUnchanged(getOwnProperty(attributes, attribute) ?? null, getOwnProperty(prior, attribute) ?? null);
      });
    });
  }
}
