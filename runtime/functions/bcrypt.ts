// `hcl2js/runtime/functions/bcrypt`: apart from `rsa`, so that a bundler need not resolve bcryptjs for `rsadecrypt`.
export * from "./crypto/bcrypt.js";
