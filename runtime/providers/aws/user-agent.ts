import { createArgumentFailure, defineFunction } from "../../functions/core/define.js";
import { normalizeString } from "../../support/strings.js";
import { stringType } from "../../values/types.js";

export const userAgent = /* @__PURE__ */ defineFunction(
  {
    name: "provider::aws::user_agent",
    parameters: [
      { name: "product_name", type: stringType },
      { name: "product_version", type: stringType },
      { name: "comment", type: stringType },
    ],
    returns: stringType,
  },
  (name, version, comment) =>
    name
      ? normalizeString(name + (version && `/${version}`) + (comment && ` (${comment})`))
      : createArgumentFailure(0, "the product name must not be empty"),
);
