import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { fileSystemRule } from "./shared/external.js";

/** Also the rule of `filebase64`. */
export const fileRule: FunctionRule = { ...fileSystemRule, returnsFileContents: true };
