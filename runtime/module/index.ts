// The runtime functions that only the generated code of a Terraform module imports.
export { callModule, getHostData, getHostResources } from "./call.js";
export { createCountedInstances } from "./count.js";
export { countEnabledInstances } from "./enabled.js";
export { addModuleInstance } from "./instance.js";
export { linkNodes } from "./link-nodes.js";
export { callUnknownProviderFunction, configureProvider } from "./provider-rules.js";
export { readVariable } from "./read-variable.js";
export { checkInstanceLimit, expandCount, checkDynamicCollection, expandForEach } from "./expansion.js";
export {
  addDataSource,
  addResource,
  omitNullArguments,
  rejectEphemeral,
  planInstance,
  createResourceValue,
  createTerraformDataValue,
} from "./resources.js";
export { checkAssertion, checkCondition, checkVariable } from "./rules.js";
export { compareArgument, requireStableOrder } from "./schemaless-functions.js";
export {
  convertOutput,
  convertVariable,
  throwMissingVariable,
  throwNullVariable,
  requireConstant,
  rejectSensitive,
} from "./values.js";
