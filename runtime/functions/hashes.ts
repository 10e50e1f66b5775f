// `hcl2js/runtime/functions/hashes`: the exports of this function group, for generated code.
export * from "./crypto/hash.js";
export * from "./crypto/uuid.js";
