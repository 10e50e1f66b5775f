// `hcl2js/runtime/functions/strings`: the exports of this function group, for generated code.
export * from "./file/path.js";
export * from "./format/index.js";
export * from "./string/index.js";
