import { convertArguments } from "../../runtime/module/arguments.js";
import { hasPendingDependency, type DeferralInfo } from "../../runtime/module/deferral.js";
import { formatAddress, type InstancePlanner, type ModuleInstance } from "../../runtime/module/instance.js";
import type { Attributes } from "../../runtime/module/known.js";
import type { InstanceKey } from "../../runtime/module/model.js";
import { omitNullArguments } from "../../runtime/module/resources.js";
import { getOwnProperty, setOwnProperty } from "../../runtime/support/records.js";
import { Unknown, type Value } from "../../runtime/values/model.js";
import { getType } from "../../runtime/values/values.js";
import { describeResource } from "../config/block-descriptors.js";
import { getDeferralInfo } from "../config/data-dependencies.js";
import type { GraphNode, Resource } from "../config/index.js";
import { isTerraformData, TERRAFORM_DATA_ARGUMENTS } from "../config/terraform-data.js";
import { isFieldUnchanged } from "./compare-typed.js";
import { isUnchanged } from "./compare.js";
import { restorePath } from "./ignore-changes.js";
import type { PriorInstance, PriorState } from "./prior-state.js";
import { redactAttributes, redactByPriorState } from "./redact.js";
import { getReplacementTriggers, type Trigger } from "./triggers.js";

type Arguments = Record<string, Value>;

interface Change {
  /** A schema does not say which arguments force a replacement, so an `update` may also be one. */
  readonly action: "no-op" | "create" | "update" | "replace";
  /** The arguments after `ignore_changes`. */
  readonly values: Arguments;
  /** The attributes that the prior state determines. */
  readonly attributes?: Attributes;
  /** For an `update`, the attributes that keep their prior values. */
  readonly unchangedNames?: readonly string[];
}

/** Returns the names of the attributes that can differ from the prior state. */
function listComparedNames(resource: Resource, values: Arguments): readonly string[] {
  if (isTerraformData(resource)) return TERRAFORM_DATA_ARGUMENTS;
  return Object.keys({ ...describeResource(resource)?.fields, ...values });
}

function isArgumentUnchanged(resource: Resource, name: string, values: Arguments, prior: Attributes): boolean {
  const [value, priorValue] = [getOwnProperty(values, name) ?? null, getOwnProperty(prior, name) ?? null];
  const field = getOwnProperty(describeResource(resource)?.fields ?? {}, name);
  return field ? isFieldUnchanged(field, value, priorValue) : isUnchanged(value, priorValue, isTerraformData(resource));
}

function applyIgnoreChanges(resource: Resource, values: Arguments, prior: Attributes): Arguments {
  const { ignoreChanges } = resource;
  const names = listComparedNames(resource, values);
  const paths = ignoreChanges === "all" ? names.map((name) => [name]) : ignoreChanges;
  const result = { ...values };
  for (const [first, ...rest] of paths) {
    const name = `${first}`;
    // An attribute that may be computed must not become an argument.
    if (!names.includes(name) || isArgumentUnchanged(resource, name, result, prior)) continue;
    const [value, priorValue] = [getOwnProperty(result, name) ?? null, getOwnProperty(prior, name) ?? null];
    setOwnProperty(result, name, restorePath(value, priorValue, rest) ?? null);
  }
  // A restored value needs its type and its sensitive marks. One that is not convertible stays as the state has it.
  const schema = describeResource(resource);
  return omitNullArguments(schema ? convertArguments(schema, result, resource.address, () => {}) : result);
}

function planChange(resource: Resource, configuredValues: Arguments, prior: Attributes): Change {
  // The input of a `store` block is write-only, so its change, which may replace the instance, cannot be ruled out.
  if (isTerraformData(resource) && configuredValues.store) return { action: "update", values: configuredValues };
  const values = applyIgnoreChanges(resource, configuredValues, prior);
  const names = listComparedNames(resource, values);
  // A data source's unset attributes are results of the read.
  const isUnset = (name: string): boolean => resource.mode === "data" && !Object.hasOwn(values, name);
  const unchangedNames = names.filter((name) => isUnset(name) || isArgumentUnchanged(resource, name, values, prior));
  if (unchangedNames.length === names.length) return { action: "no-op", values, attributes: prior };
  if (!isTerraformData(resource))
    return { action: "update", values, unchangedNames: unchangedNames.filter((name) => Object.hasOwn(values, name)) };
  // `ignore_changes` does not apply to a replacement, which has no prior values.
  if (!unchangedNames.includes("triggers_replace")) return { action: "replace", values: configuredValues };
  const attributes = { ...prior, output: new Unknown(getType(values.input ?? null)) };
  return { action: "update", values, attributes, unchangedNames: [...unchangedNames, "id"] };
}

/** Compares each resource instance with the prior state, in dependency order, and redacts its secrets. */
export class Planner implements InstancePlanner {
  readonly #resources = new Map<string, { resource: Resource; triggers: Trigger[]; dependencies: DeferralInfo }>();
  /** The addresses of the instances that have no change. */
  readonly #unchangedInstances = new Set<string>();
  /** The updates and replacements, by the resource's address in its module instance and then by key. */
  readonly #changes = new Map<string, Map<InstanceKey, Change>>();

  constructor(
    order: readonly GraphNode[],
    private readonly state: PriorState,
  ) {
    for (const node of order) {
      if (node.kind !== "resource") continue;
      const { declaration: resource, scope } = node;
      const dependencies = state.size > 0 && resource.mode === "data" ? getDeferralInfo(node) : {};
      const triggers = getReplacementTriggers(resource);
      this.#resources.set(scope.prefix + resource.address, { resource, triggers, dependencies });
    }
  }

  #isTriggered({ address, getKey, attribute }: Trigger, module: ModuleInstance, instanceKey: InstanceKey): boolean {
    const changes = this.#changes.get(module.prefix + address);
    const candidates = getKey ? [changes?.get(getKey(instanceKey))].values() : (changes?.values() ?? [].values());
    return candidates.some((change) => change && !(attribute && change.unchangedNames?.includes(attribute)));
  }

  #planChange(
    module: ModuleInstance,
    address: string,
    key: InstanceKey,
    values: Arguments,
    prior: PriorInstance,
  ): Change {
    const { resource, triggers, dependencies } = this.#resources.get(address)!;
    const isInvalidated =
      prior.isTainted ||
      triggers.some((trigger) => this.#isTriggered(trigger, module, key)) ||
      hasPendingDependency(module, dependencies);
    return isInvalidated ? { action: "replace", values } : planChange(resource, values, prior.attributes);
  }

  hasChange(address: string): boolean {
    return !this.#unchangedInstances.has(address);
  }

  planInstance(module: ModuleInstance, address: string, key: InstanceKey, values: Arguments): Arguments {
    const { resource } = this.#resources.get(address)!;
    const redact = (attributes: Attributes): Arguments =>
      isTerraformData(resource) || describeResource(resource)?.isExact
        ? attributes
        : redactAttributes(attributes, resource.type);
    const prior = this.state.size > 0 ? this.state.get(formatAddress(module, resource.address, key)) : undefined;
    const change: Change = prior ? this.#planChange(module, address, key, values, prior) : { action: "create", values };
    if (change.action === "no-op") this.#unchangedInstances.add(formatAddress(module, resource.address, key));
    if (change.action === "update" || change.action === "replace")
      this.#changes.getOrInsert(module.prefix + resource.address, new Map()).set(key, change);

    const { overrides } = module.evaluation;
    const suppliedAttributes = overrides.getAttributes(address, module.keys, key, change.values);
    const keys = [...module.keys, key];
    if (suppliedAttributes) overrides.setInstance(address, keys, redact(suppliedAttributes));
    if (change.attributes) overrides.setPriorInstance(address, keys, redact(change.attributes));
    return redact(
      prior && !isTerraformData(resource) ? redactByPriorState(change.values, prior.attributes) : change.values,
    );
  }
}
