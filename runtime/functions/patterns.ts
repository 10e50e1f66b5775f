// `hcl2js/runtime/functions/patterns`: the exports of this function group, for generated code.
export * from "./regex/index.js";
export * from "./regex/specializations.js";
