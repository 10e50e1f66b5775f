// What Terraform's built-in provider computes. `decode_tfvars` needs the parser, so it is in the compiler.
export { encodeExpr, encodeTfvars } from "./encode.js";
export { createRemoteStateRule, getStatePath } from "./remote-state.js";
