// `hcl2js/runtime/functions/time`: the exports of this function group, for generated code.
export * from "./time/index.js";
