import * as hashes from "../../../runtime/functions/hashes.js";
import type { BuiltInGroup } from "../../codegen/expressions/calls/rule.js";

const digestRule = { hidesArguments: true };

/** The `hashes` functions, which load together: their runtime `modules` and compiler `rules`. */
export const group: BuiltInGroup = {
  modules: { hashes },
  rules: {
    base64sha256: digestRule,
    base64sha512: digestRule,
    md5: digestRule,
    sha1: digestRule,
    sha256: digestRule,
    sha512: digestRule,
    uuidv5: digestRule,
  },
};
