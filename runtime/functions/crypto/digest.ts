import { consumeBudget } from "../../support/budget.js";
import { bytesToBase64 } from "../core/bytes.js";

/** One of the functions of `@noble/hashes`. */
export type Hash = (bytes: Uint8Array) => Uint8Array;
export type Digest = (hash: Hash, bytes: Uint8Array) => string;

export function computeDigest(hash: Hash, bytes: Uint8Array): Uint8Array {
  consumeBudget(30 + (bytes.length >>> 3));
  return hash(bytes);
}

export function computeHexDigest(hash: Hash, bytes: Uint8Array): string {
  return computeDigest(hash, bytes).toHex();
}

export function computeBase64Digest(hash: Hash, bytes: Uint8Array): string {
  return bytesToBase64(computeDigest(hash, bytes));
}
