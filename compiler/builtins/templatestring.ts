import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { lowerTemplatestring } from "../codegen/external/templates/calls.js";
import { TEMPLATESTRING_BINDER } from "../evaluate/external-binders.js";
import { createExternalRule } from "./shared/external.js";

export const templatestringRule: FunctionRule = {
  ...createExternalRule(
    (node, context, _, resources) => lowerTemplatestring(node, context, resources),
    TEMPLATESTRING_BINDER,
  ),
  templateSource: "string",
};
