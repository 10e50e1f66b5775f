// Resource instances, as changes and as values in a tree of module instances.
import { completeAttributes } from "../../runtime/module/attributes.js";
import type { BlockDescriptor } from "../../runtime/module/descriptors.js";
import type { PlannedResource } from "../../runtime/module/model.js";
import { Unknown, type Value } from "../../runtime/values/model.js";
import { stringType } from "../../runtime/values/types.js";
import { DYNAMIC, getType, REDACTED, withMarks } from "../../runtime/values/values.js";
import { isWhollyKnown } from "../../runtime/values/walk.js";
import { describeDeferredRead } from "../config/block-descriptors.js";
import type { Declaration, Resource } from "../config/model.js";
import { isRemoteState } from "../config/remote-state.js";
import { isTerraformData } from "../config/terraform-data.js";
import { getLocation } from "../diagnostics/source-file.js";
import type { ModuleFrame } from "../interpret/scope.js";
import { getModuleAddress } from "../planner/address.js";
import type { ImportRequest } from "../planner/imports.js";
import { redactAttributes } from "../planner/redact.js";
import { formatProviderName } from "./provider-configs.js";
import type { PlanRun } from "./run.js";
import {
  createSensitiveMask,
  createUnknownMask,
  encodeValue,
  omitEmptyFields,
  type JsonObject,
  type Reveal,
} from "./values.js";

/** An instance with its declaration, and its attributes in the document's representation. */
export interface ResourceInstance {
  readonly record: PlannedResource;
  readonly resource: Resource;
  readonly frame: ModuleFrame;
  readonly values: Value;
  readonly unknownMask: Value;
  readonly sensitiveMask: Value;
}

const describedReads = new WeakMap<Resource, BlockDescriptor | undefined>();

/** Returns all attributes of an instance, or with no schema those that are set or computed. */
function getAttributes(record: PlannedResource, resource: Resource): Value {
  const { address, type, values, computed, deferral } = record;
  const schema = deferral ? describedReads.getOrInsertComputed(resource, describeDeferredRead) : record.schema;
  if (isTerraformData(resource)) {
    const output = values.input === undefined ? null : new Unknown(getType(values.input));
    return { id: new Unknown(stringType), input: null, output, triggers_replace: null, ...values };
  }
  const overrides = computed && (schema?.isExact ? computed : redactAttributes(computed, type));
  if (isRemoteState(resource)) {
    // The data source does not mark the outputs that are sensitive in the other state.
    const outputs = overrides?.outputs === undefined ? DYNAMIC : withMarks(overrides.outputs, REDACTED);
    return { config: null, defaults: null, workspace: null, ...overrides, outputs, ...values };
  }
  return schema ? completeAttributes(schema, values, overrides, address, {}) : { ...overrides, ...values };
}

export function createResourceInstance(record: PlannedResource, { frames }: PlanRun, reveal: Reveal): ResourceInstance {
  const { moduleAddress, mode, type, name } = record;
  const frame = frames.get(moduleAddress)!;
  const resource = frame.config.module.resources.get(`${mode === "data" ? "data." : ""}${type}.${name}`)!;
  const attributes = getAttributes(record, resource);
  const revealed = reveal(attributes);
  return {
    record,
    resource,
    frame,
    values: encodeValue(revealed)!,
    unknownMask: createUnknownMask(revealed),
    sensitiveMask: createSensitiveMask(attributes),
  };
}

function encodeIdentity({ record: { address, mode, type, name, key }, resource, frame }: ResourceInstance): JsonObject {
  const providerName = formatProviderName(resource.provider.source, frame.config);
  return { address, mode, type, name, ...(key !== undefined && { index: key }), provider_name: providerName };
}

function encodeHeaderLocation({ span }: Declaration): JsonObject {
  const [{ filename }, line, column, endLine, endColumn] = getLocation(span);
  return { file: filename, range: { start: { line, column }, end: { line: endLine, column: endColumn } } };
}

/** Returns the `module` blocks that lead to `frame`, innermost first. */
function encodeModuleCalls({ config, instance }: ModuleFrame, run: PlanRun): JsonObject[] {
  if (!config.caller) return [];
  const call = { address: getModuleAddress(instance), ...encodeHeaderLocation(config.caller.call) };
  return [call, ...encodeModuleCalls(run.frames.get(getModuleAddress(instance.parent!))!, run)];
}

function encodeImport({ id, identity }: ImportRequest, reveal: Reveal): Value {
  const target = { ...(id !== undefined && { id }), ...(identity !== undefined && { identity }) };
  return isWhollyKnown(target) ? encodeValue(reveal(target))! : { unknown: true };
}

export function encodeResourceChange(instance: ResourceInstance, run: PlanRun, reveal: Reveal): JsonObject {
  const { record, resource, frame, values, unknownMask, sensitiveMask } = instance;
  const importRequest = run.imports.get(record.address);
  return {
    ...encodeIdentity(instance),
    ...omitEmptyFields({ module_address: record.moduleAddress, action_reason: record.deferral }),
    change: {
      actions: [record.mode === "data" ? "read" : "create"],
      before: null,
      after: values,
      after_unknown: unknownMask,
      before_sensitive: false,
      after_sensitive: sensitiveMask,
      ...(importRequest && { importing: encodeImport(importRequest, reveal) }),
    },
    location: { ...encodeHeaderLocation(resource), module_calls: encodeModuleCalls(frame, run) },
  };
}

interface ModuleTreeNode {
  readonly address: string;
  readonly resources: JsonObject[];
  readonly children: ModuleTreeNode[];
}

function encodeTreeNode({ address, resources, children }: ModuleTreeNode): JsonObject {
  return omitEmptyFields({ address, resources, child_modules: children.map(encodeTreeNode) });
}

/** Returns the `root_module` of a plan or state. It omits the modules that have none of `instances` at any depth. */
export function encodeModuleTree(instances: readonly ResourceInstance[]): JsonObject {
  const root: ModuleTreeNode = { address: "", resources: [], children: [] };
  const modules = new Map([["", root]]);
  function getModule(instance: ModuleFrame["instance"]): ModuleTreeNode {
    return modules.getOrInsertComputed(getModuleAddress(instance), (address) => {
      const module = { address, resources: [], children: [] };
      getModule(instance.parent!).children.push(module);
      return module;
    });
  }
  for (const instance of instances) {
    getModule(instance.frame.instance).resources.push({
      ...encodeIdentity(instance),
      schema_version: instance.resource.provider.schema?.version ?? 0,
      values: instance.values,
      sensitive_values: instance.sensitiveMask,
    });
  }
  return encodeTreeNode(root);
}
