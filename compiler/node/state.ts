// Reads version 4 of Terraform's state format, which it has written since 0.12.
import type { Limits } from "../../runtime/support/limit-options.js";
import { quoteString } from "../../runtime/support/message-format.js";
import { getOwnProperty, isRecord, mapRecord } from "../../runtime/support/records.js";
import { ConversionFailure, convert } from "../../runtime/values/convert.js";
import { Marked, type Type, type Value } from "../../runtime/values/model.js";
import { anyType, boolType, numberType, objectOf, stringType, tupleOf } from "../../runtime/values/types.js";
import { SENSITIVE, withMarks } from "../../runtime/values/values.js";
import type { ModuleConfigNode } from "../config/index.js";
import { createInvalidStateFileError } from "../diagnostics/messages/cli.js";
import { parseModuleAddress } from "../planner/address.js";
import { resolveMoves, type StoredInstance } from "../planner/moves.js";
import type { PriorState } from "../planner/prior-state.js";
import { readJsonFile } from "./data-files.js";

type Fields = Record<string, Value>;
type Path = readonly (string | number | undefined)[];

/** Thrown for an invalid structure in the state file. The message never includes an attribute's value. */
class MalformedStateError extends Error {}

function requireRecords(list: Value | undefined, subject: string): Fields[] {
  if (list === undefined || list === null) return [];
  if (Array.isArray(list) && list.every((item) => isRecord(item))) return list as Fields[];
  throw new MalformedStateError(`${subject} must be an array of objects`);
}

const PRIMITIVES: Record<string, Type> = { string: stringType, number: numberType, bool: boolType, dynamic: anyType };

function decodeType(json: Value | undefined): Type | undefined {
  if (!Array.isArray(json)) return typeof json === "string" ? getOwnProperty(PRIMITIVES, json) : undefined;
  const [kind, inner] = json;
  if (kind === "list" || kind === "set" || kind === "map") {
    const element = decodeType(inner);
    return element && { kind, element };
  }
  if (kind === "tuple" && Array.isArray(inner)) {
    const elements = inner.map(decodeType);
    return elements.includes(undefined) ? undefined : tupleOf(elements as Type[]);
  }
  if (kind !== "object" || !isRecord<Value>(inner)) return undefined;
  const attributes = mapRecord(inner, decodeType);
  return Object.values(attributes).includes(undefined) ? undefined : objectOf(attributes as Record<string, Type>);
}

/**
 * Unwraps a dynamically typed attribute, which is stored as `{ value, type }`. Without a schema that is ambiguous with
 * a map of two strings, so a primitive `type` is accepted only for the built-in resources, which have no maps.
 */
function unwrapDynamicValue(stored: Value, isBuiltIn: boolean): { value: Value; type?: Type } {
  if (!isRecord<Value>(stored) || Object.keys(stored).length !== 2 || !("value" in stored)) return { value: stored };
  const type = isBuiltIn || Array.isArray(stored.type) ? decodeType(stored.type) : undefined;
  return type ? { value: stored.value, type } : { value: stored };
}

function readSensitivePaths({ sensitive_attributes: paths }: Fields): Path[] {
  if (!Array.isArray(paths ?? [])) throw new MalformedStateError("sensitive_attributes must be an array of paths");
  return ((paths ?? []) as Value[]).map((path) =>
    requireRecords(path, "each path in sensitive_attributes").map(({ type, value }) => {
      if (type !== "get_attr" && type !== "index")
        throw new MalformedStateError("a step of a path must be get_attr or index");
      const key = isRecord<Value>(value) ? value.value : value;
      return typeof key === "string" || typeof key === "number" ? key : undefined;
    }),
  );
}

/** Marks the values at `paths` as sensitive. If a step cannot be followed, as into a set, it marks the container. */
function markPaths(value: Value, paths: readonly Path[]): Value {
  if (paths.length === 0) return value;
  const hasChild = ([key]: Path): boolean =>
    Array.isArray(value)
      ? typeof key === "number" && Object.hasOwn(value, key)
      : isRecord(value) && typeof key === "string" && Object.hasOwn(value, key);
  if (!paths.every(hasChild)) return withMarks(value, SENSITIVE);
  const childPaths = groupByFirstStep(paths);
  const markChild = (child: Value, key: string | number): Value => markPaths(child, childPaths.get(key) ?? []);
  return Array.isArray(value) ? value.map(markChild) : mapRecord(value as Fields, markChild);
}

function groupByFirstStep(paths: readonly Path[]): Map<Path[number], Path[]> {
  const groups = new Map<Path[number], Path[]>();
  for (const [first, ...rest] of paths) groups.getOrInsert(first, []).push(rest);
  return groups;
}

function readAttributes(instance: Fields, isBuiltIn: boolean): Fields {
  const attributes = instance.attributes ?? {};
  if (!isRecord<Value>(attributes)) throw new MalformedStateError("the attributes of an instance must be an object");
  const paths = groupByFirstStep(readSensitivePaths(instance));
  return mapRecord(attributes, (stored, name) => {
    const { value, type } = unwrapDynamicValue(stored, isBuiltIn);
    const marked = paths.has(undefined) ? new Marked(value, SENSITIVE) : markPaths(value, paths.get(name) ?? []);
    const typed = type ? convert(marked, type) : marked;
    if (typed instanceof ConversionFailure)
      throw new MalformedStateError(`the attribute ${quoteString(name)} is not convertible to its stored type`);
    return typed;
  });
}

function readInstances(stored: Fields): StoredInstance[] {
  const { mode, type, name, module = "" } = stored;
  if (mode !== "managed" && mode !== "data")
    throw new MalformedStateError('the mode of a resource must be "managed" or "data"');
  if (typeof type !== "string" || typeof name !== "string" || typeof module !== "string")
    throw new MalformedStateError("the type, name and module of a resource must be strings");
  const address = `${mode === "data" ? "data." : ""}${type}.${name}`;
  const calls = parseModuleAddress(module);
  if (!calls) throw new MalformedStateError(`${quoteString(module)} is not the address of a module`);
  const moduleSteps = calls.map(({ name, key }) => ({ name: `module.${name}`, key }));
  return requireRecords(stored.instances, "instances").flatMap((instance) => {
    const key = instance.index_key ?? undefined;
    if (key !== undefined && typeof key !== "string" && typeof key !== "number")
      throw new MalformedStateError("an index_key must be a number or a string");
    // A deposed object has been replaced already, and only awaits destruction.
    if (instance.deposed) return [];
    const attributes = readAttributes(instance, type.startsWith("terraform_"));
    return { steps: [...moduleSteps, { name: address, key }], attributes, isTainted: instance.status === "tainted" };
  });
}

/** The instances in the state file at `path`, by their addresses in the configuration `root`. */
export function readState(path: string, root: ModuleConfigNode, limits: Limits): PriorState {
  // Terraform leaves an empty file where there is no state yet.
  const state = readJsonFile(path, limits, { version: 4 });
  try {
    if (!isRecord<Value>(state) || typeof state.version !== "number")
      throw new MalformedStateError(
        'there is no "version" number. Give terraform.tfstate, or what `terraform state pull` prints',
      );
    if (state.version !== 4)
      throw new MalformedStateError(`the format has version ${state.version}, and only 4 can be read`);
    return resolveMoves(requireRecords(state.resources, "resources").flatMap(readInstances), root);
  } catch (error) {
    throw error instanceof MalformedStateError ? createInvalidStateFileError(path, error.message) : error;
  }
}
