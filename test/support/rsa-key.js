// A deterministic RSA key in each format that rsadecrypt accepts.
import { createPrivateKey, publicEncrypt, constants } from "node:crypto";

function computeModularInverse(n, modulus) {
  return n === 1n ? 1n : (1n + modulus * (n - computeModularInverse(modulus % n, n))) / n;
}

/** Big-endian, with a leading zero bit. */
function encodeInteger(n) {
  return Buffer.from(n.toString(16).padStart((n.toString(2).length >> 3) * 2 + 2, "0"), "hex");
}

export function encodePem(label, bytes) {
  return `-----BEGIN ${label}-----\n${bytes.toString("base64")}\n-----END ${label}-----\n`;
}

function encodeSshStrings(...parts) {
  return Buffer.concat(parts.flatMap((part) => [Buffer.of(0, 0, part.length >> 8, part.length), Buffer.from(part)]));
}

/** Creates a key from two Mersenne primes. */
function createTestKey() {
  const [p, q, e] = [2n ** 607n - 1n, 2n ** 521n - 1n, 65537n];
  const [n, d, qi] = [p * q, computeModularInverse(e, (p - 1n) * (q - 1n)), computeModularInverse(q, p)];
  const numbers = Object.entries({ n, e, d, p, q, dp: d % (p - 1n), dq: d % (q - 1n), qi });
  const jwk = Object.fromEntries(numbers.map(([name, value]) => [name, encodeInteger(value).toString("base64url")]));
  const key = createPrivateKey({ format: "jwk", key: { kty: "RSA", ...jwk } });
  const secret = Buffer.concat([
    Buffer.alloc(8),
    encodeSshStrings("ssh-rsa", ...[n, e, d, qi, p, q].map(encodeInteger), ""),
  ]);
  const heading = [Buffer.from("openssh-key-v1\0"), encodeSshStrings("none", "none", ""), Buffer.of(0, 0, 0, 1)];
  const forms = {
    "RSA PRIVATE KEY": key.export({ type: "pkcs1", format: "der" }),
    "PRIVATE KEY": key.export({ type: "pkcs8", format: "der" }),
    "OPENSSH PRIVATE KEY": Buffer.concat([...heading, encodeSshStrings("", secret)]),
  };
  const encrypt = (message) =>
    publicEncrypt({ key, padding: constants.RSA_PKCS1_PADDING }, Buffer.from(message)).toString("base64");
  return { forms, encrypt };
}

export const { forms, encrypt } = createTestKey();
export const keyText = encodePem("PRIVATE KEY", forms["PRIVATE KEY"]);
export const ciphertext = encrypt("pässword");
