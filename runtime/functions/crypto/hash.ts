import { md5 as md5Hash, sha1 as sha1Hash } from "@noble/hashes/legacy.js";
import { sha256 as sha256Hash, sha512 as sha512Hash } from "@noble/hashes/sha2.js";
import { stringType } from "../../values/types.js";
import { encodeUtf8 } from "../core/bytes.js";
import { defineFunction, type HclFunction } from "../core/define.js";
import { computeBase64Digest, computeHexDigest, type Digest, type Hash } from "./digest.js";

function defineHash(name: string, hash: Hash, digest: Digest): HclFunction {
  return defineFunction(
    { name, parameters: [{ name: "str", type: stringType }], returns: stringType, infallible: true },
    (text) => digest(hash, encodeUtf8(text)),
  );
}

/** The MD5 digest of a string, in hexadecimal. */
export const md5 = /* @__PURE__ */ defineHash("md5", md5Hash, computeHexDigest);

/** The SHA-1 digest of a string, in hexadecimal. */
export const sha1 = /* @__PURE__ */ defineHash("sha1", sha1Hash, computeHexDigest);

/** The SHA-256 digest of a string, in hexadecimal. */
export const sha256 = /* @__PURE__ */ defineHash("sha256", sha256Hash, computeHexDigest);

/** The SHA-512 digest of a string, in hexadecimal. */
export const sha512 = /* @__PURE__ */ defineHash("sha512", sha512Hash, computeHexDigest);

/** The SHA-256 digest of a string, in Base64. */
export const base64sha256 = /* @__PURE__ */ defineHash("base64sha256", sha256Hash, computeBase64Digest);

/** The SHA-512 digest of a string, in Base64. */
export const base64sha512 = /* @__PURE__ */ defineHash("base64sha512", sha512Hash, computeBase64Digest);
