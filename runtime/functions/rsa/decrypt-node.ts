// `#rsa-decrypt` under Node, where OpenSSL exponentiates in constant time.
import { constants, createPrivateKey, privateDecrypt, type KeyObject } from "node:crypto";
import type { PrivateKey } from "./key.js";

function encodeInteger(integer: bigint): string {
  const digits = integer.toString(16);
  return Buffer.from(digits.length % 2 ? `0${digits}` : digits, "hex").toString("base64url");
}

function createKeyObject({
  modulus: n,
  publicExponent: e,
  privateExponent: d,
  primes,
  coefficient,
}: PrivateKey): KeyObject {
  const [p, q] = primes;
  // A JWK requires CRT parameters. With the factors n and 1, CRT reduces to one exponentiation modulo n.
  const crtParameters =
    coefficient === undefined
      ? { p: n, q: 1n, dp: d, dq: 1n, qi: 1n }
      : { p, q, dp: d % (p - 1n), dq: d % (q - 1n), qi: coefficient };
  const members = Object.entries({ n, e, d, ...crtParameters }).map(([name, value]) => [name, encodeInteger(value)]);
  return createPrivateKey({ format: "jwk", key: { kty: "RSA", ...Object.fromEntries(members) } });
}

/** Has the contract of `decryptBlock` in decrypt-bigint.ts, but returns `undefined` if OpenSSL rejects `key`. */
export function decryptBlock(block: Uint8Array, key: PrivateKey): Uint8Array | undefined {
  try {
    // With PKCS #1 padding, OpenSSL returns a pseudorandom message for invalid padding, where Terraform has an error.
    return privateDecrypt({ key: createKeyObject(key), padding: constants.RSA_NO_PADDING }, block);
  } catch {
    return undefined;
  }
}
