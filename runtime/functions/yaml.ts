// `hcl2js/runtime/functions/yaml`: the exports of this function group, for generated code.
export * from "./yaml/index.js";
