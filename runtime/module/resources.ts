// Resource instances as values. With a provider schema, an instance is an object with every attribute. Without one, it
// and each of its blocks is unknown, refined with the attributes that are configured or supplied.
import { attachLocation } from "../errors/attach-location.js";
import { EvaluationFailure } from "../errors/failure.js";
import { consumeBudget } from "../support/budget.js";
import { markAsWarning, type DiagnosticKind, type HclError, type SourceLocation } from "../support/error.js";
import { getOwnProperty, isRecord, mapRecord, setOwnProperty } from "../support/records.js";
import { Marked, Unknown, type Value } from "../values/model.js";
import { schemaBlockType, stringType } from "../values/types.js";
import { EPHEMERAL, getMarks, getType, isNull, NOT_NULL, unmark, withMarks } from "../values/values.js";
import { getContentFlags } from "../values/walk.js";
import { convertArguments, type Body } from "./arguments.js";
import { completeAttributes } from "./attributes.js";
import { findBlockOverrides } from "./block-overrides.js";
import { findDeferral, type DeferralInfo } from "./deferral.js";
import type { BlockDescriptor } from "./descriptors.js";
import { formatAddress, type ModuleEvaluation, type ModuleInstance } from "./instance.js";
import type { Attributes } from "./known.js";
import type { InstanceKey, PlannedResource } from "./model.js";
import { applyRules, type RuleInfo } from "./provider-rules.js";
import { createStoreValue } from "./store.js";

/** The nested block types of a body, each with its own nesting, and its write-only arguments, which map to null. */
export interface BlockNesting {
  readonly [name: string]: BlockNesting | null;
}

export interface ResourceInfo extends RuleInfo, DeferralInfo {
  /** The address, relative to the resource's module. */
  readonly local: string;
  readonly schema?: BlockDescriptor;
  /** Present only if there is no `schema`. */
  readonly nesting?: BlockNesting;
  /** Set for the data source of a `check` block. */
  readonly isInCheck?: boolean;
  /** The location of warnings. */
  readonly location?: SourceLocation;
}

/** Throws `error` if the schema is exact. Otherwise records it as a warning, once for all instances. */
function reportSchemaError({ warnings }: ModuleEvaluation, { schema, location }: ResourceInfo, error: HclError): void {
  if (schema!.isExact) throw error;
  consumeBudget(warnings.length);
  if (!warnings.some(({ detail }) => detail === error.detail))
    warnings.push(markAsWarning(location ? (attachLocation(error, location) as HclError) : error));
}

/** Returns the arguments of an instance: converted by its schema, then reconciled with the prior state, if any. */
export function planInstance(module: ModuleInstance, resource: ResourceInfo, key: InstanceKey, body: Body): Body {
  const { evaluation, staticPrefix } = module;
  const { local, schema } = resource;
  const values = schema
    ? convertArguments(schema, body, local, (error) => reportSchemaError(evaluation, resource, error))
    : body;
  return evaluation.planner?.planInstance(module, staticPrefix + local, key, values) ?? values;
}

/** Returns `body` without its null arguments, since null means unset. */
export function omitNullArguments(body: Body): Body {
  const result: Body = {};
  for (const name of Object.keys(body)) {
    const value = body[name];
    if (value !== null && (typeof value !== "object" || !isNull(value))) setOwnProperty<Value>(result, name, value);
  }
  return result;
}

function createRecord(
  module: ModuleInstance,
  { local, schema }: ResourceInfo,
  key: InstanceKey,
  values: Body,
): { -readonly [Name in keyof PlannedResource]: PlannedResource[Name] } {
  if (key === undefined) module.evaluation.reserveInstances(1);
  const isData = local.startsWith("data.");
  const dotIndex = local.lastIndexOf(".");
  return {
    address: formatAddress(module, local, key),
    moduleAddress: module.prefix.slice(0, -1),
    mode: isData ? "data" : "managed",
    type: local.slice(isData ? "data.".length : 0, dotIndex),
    name: local.slice(dotIndex + 1),
    key,
    values,
    schema,
    computed: undefined,
    deferral: undefined,
  };
}

function getOverrides(
  { evaluation, staticPrefix, keys }: ModuleInstance,
  { local }: ResourceInfo,
  key: InstanceKey,
  body: Body,
  computed?: Attributes,
): Attributes | undefined {
  return evaluation.overrides.getAttributes(staticPrefix + local, keys, key, body, computed);
}

/** Records an instance of a managed resource. */
export function addResource(
  module: ModuleInstance,
  resource: ResourceInfo,
  key: InstanceKey,
  values: Body,
): PlannedResource {
  const { resources, changes, planner } = module.evaluation;
  const record = createRecord(module, resource, key, values);
  resources.push(record);
  if (planner?.hasChange?.(record.address) ?? true)
    changes.getOrInsertComputed(module.staticPrefix + resource.local, () => new Set()).add(module);
  const computed = applyRules(module, resource, values);
  if (computed) {
    const overrides = getOverrides(module, resource, key, values, computed)!;
    record.computed = mapRecord(computed, (_, name) => overrides[name]);
  }
  return record;
}

/** Records an instance of a data source, and reads it unless Terraform would do so only during apply. */
export function addDataSource(
  module: ModuleInstance,
  resource: ResourceInfo,
  key: InstanceKey,
  values: Body,
): PlannedResource {
  const record = createRecord(module, resource, key, values);
  module.evaluation.dataSources.push(record);
  const deferral = findDeferral(module, resource, values);
  const computed = deferral ? undefined : applyRules(module, resource, values);
  record.computed = getOverrides(module, resource, key, values, computed);
  record.deferral = deferral ?? (resource.isInCheck ? "read_because_check_nested_block" : undefined);
  return record;
}

function createOpenObject(
  evaluation: ModuleEvaluation,
  address: string,
  isRead: boolean,
  body: Body,
  nesting?: BlockNesting,
  overrides?: Attributes,
): Unknown {
  if (overrides) consumeBudget(Object.keys(overrides).length);
  const configuredAttributes: Body = overrides || nesting ? { ...overrides, ...body } : body;
  for (const [name, childNesting] of nesting ? Object.entries(nesting) : []) {
    const configuredValue = getOwnProperty(body, name) ?? null;
    const blocks = unmark(configuredValue);
    const supplied = overrides && getOwnProperty(overrides, name);
    // A write-only argument reads back as null.
    if (!childNesting) setOwnProperty<Value>(configuredAttributes, name, null);
    else if (Array.isArray(blocks)) {
      // A block that `ignore_changes` took from the state may be marked.
      const createBlockValue = (block: Value, index: number): Value => {
        const blockBody = unmark(block);
        if (!isRecord<Value>(blockBody)) return block;
        const blockOverrides = findBlockOverrides(blockBody, index, supplied);
        return withMarks(
          createOpenObject(evaluation, `${address}.${name}[${index}]`, isRead, blockBody, childNesting, blockOverrides),
          getMarks(block),
        );
      };
      setOwnProperty(
        configuredAttributes,
        name,
        withMarks(blocks.map(createBlockValue), configuredValue instanceof Marked ? configuredValue.marks : 0),
      );
    }
  }
  return new Unknown(schemaBlockType, {
    notNull: true,
    configuredAttributes,
    isRead,
    onUnknownRead: (name) => evaluation.recordUnknownRead(address, name),
  });
}

/** Returns the value that a reference to a resource instance evaluates to. An ephemeral instance has no `record`. */
export function createResourceValue(
  module: ModuleInstance,
  resource: ResourceInfo,
  key: InstanceKey,
  body: Body,
  record?: PlannedResource,
): Value {
  const { evaluation } = module;
  const { local, schema, nesting } = resource;
  const isData = local.startsWith("data.");
  const supplied = isData ? undefined : getOverrides(module, resource, key, body);
  const overrides = record?.computed ? { ...supplied, ...record.computed } : supplied;
  const isRead = isData || supplied !== undefined;
  const address = formatAddress(module, local, key);
  const value = schema
    ? completeAttributes(schema, body, overrides, address, { evaluation, isRead })
    : createOpenObject(evaluation, address, isRead, body, nesting, overrides);
  return local.startsWith("ephemeral.") ? withMarks(value, EPHEMERAL) : value;
}

/** Returns the value of a `terraform_data` instance, whose schema is built into Terraform. */
export function createTerraformDataValue(
  module: ModuleInstance,
  resource: ResourceInfo,
  key: InstanceKey,
  body: Body,
): Value {
  const { evaluation } = module;
  const { input = null, triggers_replace = null } = body;
  const overrides = getOverrides(module, resource, key, body) ?? {};
  const getComputedAttribute = (name: string, defaultValue: Value): Value => {
    if (Object.hasOwn(overrides, name)) return overrides[name];
    if (defaultValue instanceof Unknown) evaluation.recordUnknownRead(formatAddress(module, resource.local, key), name);
    return defaultValue;
  };
  const id = getComputedAttribute("id", new Unknown(stringType, NOT_NULL));
  const output = getComputedAttribute("output", isNull(input) ? unmark(input) : new Unknown(getType(input)));
  return { id, input, output, triggers_replace, ...(body.store && { store: createStoreValue(body.store) }) };
}

/** Returns a failure if `value` contains an ephemeral value, which must not be stored in a plan or state. */
export function rejectEphemeral(value: Value, errorKind: DiagnosticKind): Value | EvaluationFailure {
  if (!(getContentFlags(value) & EPHEMERAL)) return value;
  return new EvaluationFailure(
    errorKind,
    "An ephemeral value can be assigned only to a write-only argument, or to an ephemeral variable, output or resource.",
  );
}
