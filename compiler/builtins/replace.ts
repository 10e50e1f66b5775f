import { createLiteralReplace, createNativeReplace } from "../../runtime/functions/regex/specializations.js";
import { extractDelimitedPattern } from "../../runtime/functions/regex/substitute.js";
import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { specializeNativePattern } from "./shared/regex.js";

export const replaceRule: FunctionRule = {
  /** A constant search string is either a literal or, between slashes, a pattern. */
  specialize([, search]) {
    if (typeof search !== "string") return undefined;
    const pattern = extractDelimitedPattern(search);
    return pattern === undefined
      ? { factory: createLiteralReplace, args: [] }
      : specializeNativePattern(createNativeReplace, pattern);
  },
};
