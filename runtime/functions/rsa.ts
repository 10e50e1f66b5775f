// `hcl2js/runtime/functions/rsa`: the exports for generated code.
export * from "./rsa/index.js";
