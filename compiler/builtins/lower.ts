import { tryLowerCase } from "../../runtime/host/fast-paths.js";
import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { createCaseIntrinsic } from "./shared/case-conversion.js";

export const lowerRule: FunctionRule = { intrinsic: createCaseIntrinsic(tryLowerCase) };
