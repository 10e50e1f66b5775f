import { ERROR_IN_FUNCTION_CALL } from "../../errors/catalogue.js";
import { decryptBlock } from "#rsa-decrypt";
import { EvaluationFailure } from "../../errors/failure.js";
import { getBitLength } from "../../numbers/digits.js";
import { consumeBudget } from "../../support/budget.js";
import { HclError } from "../../support/error.js";
import { normalizeString } from "../../support/strings.js";
import { stringType } from "../../values/types.js";
import { base64ToBytes, decodeUtf8, NOT_BASE64 } from "../core/bytes.js";
import { catchFailure, createArgumentFailure, createCallFailure, defineFunction } from "../core/define.js";
import { readPrivateKey, type PrivateKey } from "./key.js";
import { bytesToBigInt } from "./reader.js";

const MIN_KEY_BITS = 1024;
const MIN_PADDING_LENGTH = 8;

/** The cost of one modular exponentiation for each CRT prime, or of one for the modulus. It is the same on every platform. */
function estimateDecryptionCost({ modulus, privateExponent, primes, coefficient }: PrivateKey): number {
  const estimateCost = (exponent: bigint, divisor: bigint): number =>
    Math.ceil((getBitLength(exponent) / 4 + 4) * (10 + getBitLength(divisor) ** 2 / 15_000));
  if (coefficient === undefined) return estimateCost(privateExponent, modulus);
  return estimateCost(primes[0], primes[0]) + estimateCost(primes[1], primes[1]);
}

/** RFC 8017, section 7.2.2. */
function decryptMessage(ciphertext: Uint8Array, key: PrivateKey): Uint8Array | undefined {
  const size = Math.ceil(getBitLength(key.modulus) / 8);
  // Go accepts leading zeros up to the size of the modulus in 64-bit words.
  if (ciphertext.length > Math.ceil(size / 8) * 8) return undefined;
  const cipher = bytesToBigInt(ciphertext);
  if (cipher >= key.modulus) return undefined;
  consumeBudget(estimateDecryptionCost(key));
  const padded = decryptBlock(Uint8Array.fromHex(cipher.toString(16).padStart(size * 2, "0")), key);
  if (!padded) return undefined;
  const separator = padded.indexOf(0, 2);
  return padded[0] === 0 && padded[1] === 2 && separator >= 2 + MIN_PADDING_LENGTH
    ? padded.subarray(separator + 1)
    : undefined;
}

/** Decrypts Base64 ciphertext, padded as in PKCS #1 v1.5, with an RSA private key in PEM form. */
export const rsadecrypt = /* @__PURE__ */ defineFunction(
  {
    name: "rsadecrypt",
    parameters: [
      { name: "ciphertext", type: stringType },
      { name: "privatekey", type: stringType },
    ],
    returns: stringType,
  },
  (encoded, pem) => {
    const ciphertext = base64ToBytes(encoded);
    if (!ciphertext) return createArgumentFailure(0, NOT_BASE64);
    const key = catchFailure(() => readPrivateKey(pem));
    if (key instanceof EvaluationFailure) return key;
    if (getBitLength(key.modulus) < MIN_KEY_BITS)
      return createCallFailure(
        `the "privatekey" argument must have at least 1024 bits; received ${getBitLength(key.modulus)}`,
      );
    const message = decryptMessage(ciphertext, key);
    if (!message) return createCallFailure('"ciphertext" was not encrypted for "privatekey" with PKCS #1 v1.5 padding');
    const text = decodeUtf8(message);
    // Terraform returns invalid UTF-8, which a JavaScript string cannot represent. Thrown, so that `try` cannot catch
    // it.
    if (text === undefined)
      throw new HclError(ERROR_IN_FUNCTION_CALL, "The plaintext that rsadecrypt decrypted is not UTF-8.");
    return normalizeString(text);
  },
);
