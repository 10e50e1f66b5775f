import { createShortFormat, createShortStringFormat } from "../../runtime/functions/format/index.js";
import { toShortTemplate } from "../../runtime/functions/format/short.js";
import { parseFormatTemplate } from "../../runtime/functions/format/template.js";
import type { FunctionRule } from "../codegen/expressions/calls/rule.js";

export const formatRule: FunctionRule = {
  /** Parses a constant format string at compile time, so that a simple one needs no format parser at run time. */
  specialize([formatString], argumentTypes) {
    if (typeof formatString !== "string") return undefined;
    const template = parseFormatTemplate(formatString);
    const args = toShortTemplate(template);
    const hasOnlyStringVerbs =
      argumentTypes?.length === template.arity + 1 && template.verbs.every(({ source }) => source === "%s");
    return args && { factory: hasOnlyStringVerbs ? createShortStringFormat : createShortFormat, args };
  },
};
