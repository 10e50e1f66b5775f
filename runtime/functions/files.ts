// `hcl2js/runtime/functions/files`: the exports of this function group, for generated code.
export * from "./file/index.js";
export * from "./file/template.js";
