// `hcl2js/runtime/functions/numeric`: the exports of this function group, for generated code.
export * from "./numeric/index.js";
