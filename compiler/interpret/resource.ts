import { RESOURCE_POSTCONDITION_FAILED, RESOURCE_PRECONDITION_FAILED } from "../../runtime/errors/catalogue.js";
import {
  addDataSource,
  addResource,
  checkCondition,
  createResourceValue,
  createTerraformDataValue,
  planInstance,
} from "../../runtime/module/index.js";
import type { ResourceInfo } from "../../runtime/module/resources.js";
import type { Value } from "../../runtime/values/model.js";
import { findInvalidBlocks } from "../config/dynamic-references.js";
import type { Resource } from "../config/index.js";
import { createResourceInfo } from "../config/resource-info.js";
import { isTerraformData } from "../config/terraform-data.js";
import { evaluateBody } from "./body.js";
import { evaluateInstances } from "./expansion.js";
import { evaluateRules } from "./rules.js";
import type { Scope } from "./scope.js";

/** Evaluates all instances of a resource of any mode, and returns the value that a reference to it has. */
export function evaluateResource(
  resource: Resource,
  moduleScope: Scope,
  createInfo = () => createResourceInfo(resource),
): Value {
  const { mode, body, check, preconditions, postconditions } = resource;
  const { config, instance } = moduleScope.frame;
  const createValue = isTerraformData(resource) ? createTerraformDataValue : createResourceValue;
  const addInstance = mode === "resource" ? addResource : mode === "data" ? addDataSource : undefined;
  const options = { acceptsEphemeral: mode === "ephemeral", invalidBlocks: findInvalidBlocks(resource, config) };
  let info: ResourceInfo | undefined;
  return evaluateInstances(
    resource.expansion,
    check === undefined ? moduleScope : moduleScope.enterCheck(check),
    (scope, key) => {
      info ??= createInfo();
      evaluateRules(preconditions, scope, checkCondition, RESOURCE_PRECONDITION_FAILED);
      const values = planInstance(instance, info, key, evaluateBody(body, scope, options));
      const record = addInstance?.(instance, info, key, values);
      const self = createValue(instance, info, key, values, record);
      evaluateRules(postconditions, scope.bind("self", self), checkCondition, RESOURCE_POSTCONDITION_FAILED);
      return self;
    },
  );
}
