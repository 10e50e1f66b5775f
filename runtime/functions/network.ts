// `hcl2js/runtime/functions/network`: the exports of this function group, for generated code.
export * from "./network/index.js";
