import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { lowerTemplatefile } from "../codegen/external/templates/calls.js";
import { TEMPLATEFILE_BINDER } from "../evaluate/external-binders.js";
import { createExternalRule } from "./shared/external.js";

export const templatefileRule: FunctionRule = {
  ...createExternalRule(
    (node, context, _, resources) => lowerTemplatefile(node, context, resources),
    TEMPLATEFILE_BINDER,
  ),
  templateSource: "file",
  returnsFileContents: true,
};
