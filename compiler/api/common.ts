// The exports that `hcl2js` and `hcl2js/lazy` share.
export { HclError, type Position, type Range } from "../../runtime/support/error.js";
export type { Limits } from "../../runtime/support/limit-options.js";
export { isSensitive, isUnknown, type SensitiveValue, type UnknownValue } from "../../runtime/host/opaque.js";
export { VariablesError, type VariableProblem } from "../../runtime/errors/variables-error.js";
export type { ReferenceDescription } from "../syntax/references.js";
export type { ModuleDescription, OutputDescription, VariableDescription } from "../json-schema/describe-module.js";
export type { JsonSchema } from "../json-schema/schema.js";
export type { Compiled } from "../codegen/programs.js";
export type { ModuleOptions, ModuleResult } from "./modules.js";
export type { ExpressionOptions, HostFunction, HostParameter } from "../options/options.js";
export type { ConfigOptions } from "../frontends/config/load.js";
export type { AttributeSchema, BlockSchema, BodySchema } from "../schema/body-schema-option.js";
export type * as Ast from "../syntax/ast.js";
export { parse, type ParseOptions } from "../syntax/index.js";
export { references } from "./references.js";
