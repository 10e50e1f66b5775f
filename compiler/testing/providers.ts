// What stands in for the provider of one resource instance: a mock, or a built-in implementation.
import { convertArguments, type Body } from "../../runtime/module/arguments.js";
import { omitNullArguments } from "../../runtime/module/index.js";
import { getOwnProperty } from "../../runtime/support/records.js";
import { Unknown, type Value } from "../../runtime/values/model.js";
import { box, isNull, REDACTED, withMarks } from "../../runtime/values/values.js";
import { getContentFlags, isWhollyKnown, MARKS, unmarkDeep } from "../../runtime/values/walk.js";
import { describeResource } from "../config/block-descriptors.js";
import type { Resource } from "../config/index.js";
import { isTerraformData } from "../config/terraform-data.js";
import { createEphemeralMockError, createInvalidRandomArgumentError } from "../diagnostics/messages/tests.js";
import type { BlockSchema } from "../schema/providers/model.js";
import { AttributeCompleter, computeNull, computeUnknown, isUnchanged, type ComputeAttribute } from "./attributes.js";
import { findBuiltInResource, TERRAFORM_DATA_SCHEMA, type BuiltInResource } from "./built-in-resources.js";
import { createMockComputation } from "./mock-values.js";
import { createEmptyMock, MissingProviderError, type Mock } from "./mocks.js";
import { SeededRandom } from "./random.js";

/** Each method returns all attributes of the instance. */
export interface InstanceProvider {
  /** If `isApplied` is not set, the attributes that are known only after an apply are unknown. */
  create(isApplied: boolean): Body;
  /** Returns the configuration, with the computed attributes of `prior`. */
  propose(prior: Body): Body;
  requiresReplacement(proposed: Body, prior: Body): boolean;
  update(proposed: Body, isApplied: boolean): Body;
}

export interface InstanceRequest {
  readonly resource: Resource;
  readonly address: string;
  readonly body: Body;
  /** The seed of the generated values. */
  readonly seed: string;
}

export const getResourceSchema = (resource: Resource): BlockSchema | undefined =>
  isTerraformData(resource) ? TERRAFORM_DATA_SCHEMA : resource.provider.schema;

function completeBody({ resource, address, body }: InstanceRequest, compute: ComputeAttribute, prior?: Body): Body {
  const target = { schema: getResourceSchema(resource)!, descriptor: describeResource(resource), path: [] };
  return new AttributeCompleter(compute, { address, span: resource.span }).completeObject(target, body, prior);
}

/** A mock never replaces an instance, and computes nothing on an update. */
const MOCK_UPDATES = { requiresReplacement: () => false, update: (proposed: Body) => proposed };

function createMockProvider(request: InstanceRequest, mock: Mock): InstanceProvider {
  const { resource, body, seed } = request;
  const isKnown = (isApplied: boolean): boolean => isApplied || (mock.isUsedInPlan && resource.mode === "resource");
  if (!getResourceSchema(resource)) {
    // Only the attributes that the test file names are known to exist.
    const create = (isApplied: boolean): Body => ({ ...(isKnown(isApplied) && mock.values), ...body });
    return { ...MOCK_UPDATES, create, propose: (prior) => ({ ...prior, ...body }) };
  }
  return {
    ...MOCK_UPDATES,
    create: (isApplied) =>
      completeBody(request, isKnown(isApplied) ? createMockComputation(mock, new SeededRandom(seed)) : computeUnknown),
    propose: (prior) => completeBody(request, computeNull, prior),
  };
}

function createBuiltInProvider(input: InstanceRequest, builtIn: BuiltInResource, fallback?: Mock): InstanceProvider {
  const { resource, address, seed } = input;
  const { updatedAttributes = [] } = builtIn;
  const request = { ...input, body: builtIn.addDefaults?.(omitNullArguments(input.body)) ?? input.body };
  // Reports a missing argument before `builtIn` reads it.
  completeBody(request, computeNull);
  const args = unmarkDeep(omitNullArguments(request.body)) as Body;
  const isKnown = isWhollyKnown(args);
  if (isKnown) {
    builtIn.validate?.(args, (isSatisfied, requirement) => {
      if (!isSatisfied) throw createInvalidRandomArgumentError(resource.span, address, requirement);
    });
  }

  function create(isApplied: boolean): Body {
    const isComputed = isApplied && (isKnown || isTerraformData(resource));
    const computed = isComputed ? builtIn.create(args, new SeededRandom(seed)) : (builtIn.plan?.(args) ?? {});
    if (!computed && fallback) return createMockProvider(request, fallback).create(isApplied);
    if (!computed) throw new MissingProviderError(address, resource);
    return completeBody(request, ({ type }, [name]): Value => {
      const value = getOwnProperty(computed, name);
      if (value === undefined) return new Unknown(type);
      if (isNull(value)) return box(type, null);
      // Terraform does not mark a copy of a sensitive argument, but it must not be printed.
      const source = builtIn.copiedArguments?.[name];
      return withMarks(value, source && getContentFlags(request.body[source] ?? null) & MARKS ? REDACTED : 0);
    });
  }

  return {
    create,
    propose: (prior) => completeBody(request, computeNull, prior),
    requiresReplacement: (proposed, prior) =>
      Object.keys(proposed).some(
        (name) => !updatedAttributes.includes(name) && !isUnchanged(proposed[name], prior[name] ?? null),
      ),
    update(proposed, isApplied) {
      const created = create(isApplied);
      return { ...proposed, ...Object.fromEntries(updatedAttributes.map((name) => [name, created[name]])) };
    },
  };
}

/** Converts the arguments by the schema. Throws a `MissingProviderError` if nothing can stand in for the provider. */
export function createInstanceProvider(
  input: InstanceRequest,
  mock: Mock | undefined,
  mocksAllProviders: boolean,
): InstanceProvider {
  const { resource, address, body } = input;
  const descriptor = describeResource(resource);
  const throwError = (error: Error): never => {
    throw error;
  };
  const request = descriptor ? { ...input, body: convertArguments(descriptor, body, address, throwError) } : input;
  if (mock && resource.mode === "ephemeral") throw createEphemeralMockError(resource.span, address);
  if (mock) return createMockProvider(request, mock);
  const fallback = mocksAllProviders ? createEmptyMock(resource) : undefined;
  const builtIn = findBuiltInResource(resource);
  if (builtIn) return createBuiltInProvider(request, builtIn, fallback);
  if (!fallback) throw new MissingProviderError(address, resource);
  return createMockProvider(request, fallback);
}
