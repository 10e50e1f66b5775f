// `hcl2js/runtime`: the API for applications.
export { HclError, type Diagnostic, type Position, type Range } from "./support/error.js";
export { isSensitive, isUnknown, type SensitiveValue, type UnknownValue } from "./host/opaque.js";
export { VariablesError, type VariableProblem } from "./errors/variables-error.js";
export type { JsonSchema, VariableDescription } from "./module/description.js";
export type { ModuleContext } from "./module/model.js";
