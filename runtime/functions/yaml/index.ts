import { Unknown } from "../../values/model.js";
import { anyType, stringType } from "../../values/types.js";
import { isWhollyKnown } from "../../values/walk.js";
import { catchFailure, defineFunction } from "../core/define.js";
import { decodeYaml } from "./decode.js";
import { encodeYaml } from "./encode.js";

/** Parses one YAML document into objects, tuples and primitive values. */
export const yamldecode = /* @__PURE__ */ defineFunction(
  {
    name: "yamldecode",
    parameters: [{ name: "src", type: stringType }],
    returns: anyType,
    nullable: true,
  },
  (text) => catchFailure(() => decodeYaml(text)),
);

/** Encodes a value as block-style YAML, with sorted keys and quoted strings. */
export const yamlencode = /* @__PURE__ */ defineFunction(
  {
    name: "yamlencode",
    parameters: [{ name: "value", type: anyType, nullable: true, unknown: "all" }],
    returns: stringType,
    infallible: true,
  },
  // Unlike most functions, it does not refine an unknown result as non-null.
  (value) => (isWhollyKnown(value) ? encodeYaml(value) : new Unknown(stringType)),
);
