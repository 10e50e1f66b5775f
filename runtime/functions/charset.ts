// `hcl2js/runtime/functions/charset`: the exports of this function group, for generated code.
export * from "./charset/index.js";
