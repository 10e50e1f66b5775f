// `hcl2js/runtime/functions/gzip`: the exports of this function group, for generated code.
export * from "./encoding/gzip.js";
