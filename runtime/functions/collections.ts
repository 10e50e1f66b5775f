// `hcl2js/runtime/functions/collections`: the exports of this function group, for generated code.
export * from "./collection/index.js";
export * from "./collection/specializations.js";
export * from "./conversion/index.js";
export * from "./conversion/marks.js";
export * from "./set/index.js";
