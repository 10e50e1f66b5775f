import * as bcrypt from "../../../runtime/functions/bcrypt.js";
import * as rsa from "../../../runtime/functions/rsa.js";
import type { BuiltInGroup } from "../../codegen/expressions/calls/rule.js";

/** The `ciphers` functions, which load together: their runtime `modules`. */
export const group: BuiltInGroup = { modules: { bcrypt, rsa } };
