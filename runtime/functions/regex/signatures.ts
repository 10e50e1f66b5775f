import { stringType } from "../../values/types.js";
import type { Parameter, Signature } from "../core/define.js";

// Shared by the functions and their specializations, which must not import re2js.

interface StringParameter extends Parameter {
  readonly type: typeof stringType;
}

/* @__NO_SIDE_EFFECTS__ */
export function createMatchSignature<Prepare extends Pick<Parameter, "prepare">>(
  name: "regex" | "regexall",
  returns: Signature["returns"],
  preparation: Prepare,
): Omit<Signature, "parameters" | "rest"> & { parameters: [StringParameter & Prepare, StringParameter] } {
  return {
    name,
    parameters: [
      { name: "pattern", type: stringType, ...preparation },
      { name: "string", type: stringType },
    ],
    returns,
    inferable: true,
  };
}

/* @__NO_SIDE_EFFECTS__ */
export function createReplaceSignature(): Omit<Signature, "parameters" | "rest"> & {
  parameters: [StringParameter, StringParameter, StringParameter];
} {
  return {
    name: "replace",
    parameters: [
      { name: "str", type: stringType },
      { name: "substr", type: stringType },
      { name: "replace", type: stringType },
    ],
    returns: stringType,
  };
}
