// `hcl2js/runtime/functions/encodings`: the exports of this function group, for generated code.
export * from "./encoding/base64.js";
export * from "./encoding/csv.js";
export * from "./encoding/url.js";
export * from "./json/index.js";
