import { consumeBudget } from "../../support/budget.js";
import { fromCodeUnits } from "../core/bytes.js";
import { findFirstPemBlock } from "./pem.js";
import { createInvalidKeyFailure, KeyReader, OBJECT_IDENTIFIER, OCTET_STRING, SEQUENCE } from "./reader.js";

export interface PrivateKey {
  readonly modulus: bigint;
  readonly publicExponent: bigint;
  readonly privateExponent: bigint;
  /** The two prime factors. Empty for a multi-prime key. */
  readonly primes: readonly bigint[];
  /** The inverse of the second prime modulo the first, if the key contains it. */
  readonly coefficient?: bigint;
}

/** 1.2.840.113549.1.1.1 */
const RSA_ALGORITHM = "2a864886f70d010101";
const NOT_RSA = "the key is not an RSA private key";
const ENCRYPTED = "the key is protected by a passphrase";
const INCONSISTENT = "the key's parameters are inconsistent";

function readIntegers(reader: KeyReader, count: number): bigint[] {
  return Array.from({ length: count }, () => reader.readInteger());
}

/** RFC 8017, appendix A.1.2. */
function readPkcs1(outer: KeyReader): PrivateKey {
  const reader = outer.readNested(SEQUENCE);
  if (!outer.isDone || reader.readInteger() > 1n) throw createInvalidKeyFailure();
  const [modulus, publicExponent, privateExponent, ...primes] = readIntegers(reader, 5);
  const key = { modulus, publicExponent, privateExponent, primes };
  if (reader.isDone) return key;
  const exponents = readIntegers(reader, 2);
  const coefficient = reader.readInteger();
  if (!reader.isDone) {
    // Further primes follow. Go neither checks nor uses the primes of such a key.
    const others = reader.readNested(SEQUENCE);
    while (!others.isDone) readIntegers(others.readNested(SEQUENCE), 3);
    return { ...key, primes: [] };
  }
  const isReduced = (prime: bigint, index: number): boolean =>
    prime > 1n && privateExponent % (prime - 1n) === exponents[index];
  if (!primes.every(isReduced) || (coefficient * primes[1]) % primes[0] !== 1n)
    throw createInvalidKeyFailure(INCONSISTENT);
  return { ...key, coefficient };
}

/** RFC 5208, section 5. */
function readPkcs8(outer: KeyReader): PrivateKey {
  const reader = outer.readNested(SEQUENCE);
  reader.readInteger();
  if (reader.readNested(SEQUENCE).readElement(OBJECT_IDENTIFIER).toHex() !== RSA_ALGORITHM)
    throw createInvalidKeyFailure(NOT_RSA);
  return readPkcs1(reader.readNested(OCTET_STRING));
}

/** PROTOCOL.key in OpenSSH. */
function readOpenSsh(outer: KeyReader): PrivateKey {
  if (fromCodeUnits(outer.readBytes(15)) !== "openssh-key-v1\0") throw createInvalidKeyFailure();
  const [cipher, derivation, options] = Array.from({ length: 3 }, () => fromCodeUnits(outer.readSshString()));
  if (cipher !== "none" || derivation !== "none") throw createInvalidKeyFailure(ENCRYPTED);
  if (options !== "" || outer.readUnsigned(4) !== 1) throw createInvalidKeyFailure();
  outer.readSshString(); // The public key.
  const reader = new KeyReader(outer.readSshString());
  const [check, repeated] = [reader.readUnsigned(4), reader.readUnsigned(4)];
  if (check !== repeated) throw createInvalidKeyFailure();
  if (fromCodeUnits(reader.readSshString()) !== "ssh-rsa") throw createInvalidKeyFailure(NOT_RSA);
  const numbers = Array.from({ length: 6 }, () => reader.readSshInteger());
  const [modulus, publicExponent, privateExponent, coefficient, ...primes] = numbers;
  reader.readSshString(); // The comment.
  for (let padding = 1; !reader.isDone; padding++)
    if (reader.readUnsigned(1) !== padding) throw createInvalidKeyFailure();
  // Terraform recomputes the coefficient, so an incorrect one is not an error.
  const isValidCoefficient = primes[0] > 0n && (coefficient * primes[1]) % primes[0] === 1n;
  return {
    modulus,
    publicExponent,
    privateExponent,
    primes,
    coefficient: isValidCoefficient ? coefficient : undefined,
  };
}

function isConsistent({ modulus, publicExponent, privateExponent, primes }: PrivateKey): boolean {
  return (
    publicExponent > 1n &&
    publicExponent < 2n ** 31n &&
    (primes.length === 0 || primes[0] * primes[1] === modulus) &&
    primes.every((prime) => prime > 2n && (publicExponent * privateExponent) % (prime - 1n) === 1n)
  );
}

/** Parses the PEM private key in `text`, or throws an `EvaluationFailure`. */
export function readPrivateKey(text: string): PrivateKey {
  // Validation multiplies and divides the key's integers, which is quadratic in their length.
  consumeBudget(200 + text.length + Math.floor(text.length ** 2 / 4000));
  const block = findFirstPemBlock(text);
  if (!block)
    throw createInvalidKeyFailure('the string contains no PEM block, from a "-----BEGIN" line to an "-----END" line');
  const { label, isEncrypted, bytes } = block;
  if (isEncrypted || label === "ENCRYPTED PRIVATE KEY") throw createInvalidKeyFailure(ENCRYPTED);
  const reader = new KeyReader(bytes);
  let key: PrivateKey;
  if (label === "RSA PRIVATE KEY") key = readPkcs1(reader);
  else if (label === "PRIVATE KEY") key = readPkcs8(reader);
  else if (label === "OPENSSH PRIVATE KEY") key = readOpenSsh(reader);
  else throw createInvalidKeyFailure(NOT_RSA);
  if (!isConsistent(key)) throw createInvalidKeyFailure(INCONSISTENT);
  return key;
}
