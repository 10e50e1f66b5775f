// `#rsa-decrypt` outside Node, where no synchronous RSA is available. BigInt arithmetic is not constant-time.
import type { PrivateKey } from "./key.js";

/** Returns `base ** exponent % modulus`, with a fixed window of four bits. */
function computeModularPower(base: bigint, exponent: bigint, modulus: bigint): bigint {
  const powers = [1n, base % modulus];
  while (powers.length < 16) powers.push((powers[powers.length - 1] * powers[1]) % modulus);
  let result = 1n;
  for (const digit of exponent.toString(16)) {
    for (let bit = 0; bit < 4; bit++) result = (result * result) % modulus;
    result = (result * powers[parseInt(digit, 16)]) % modulus;
  }
  return result;
}

function decryptInteger(cipher: bigint, { modulus, privateExponent, primes, coefficient }: PrivateKey): bigint {
  if (coefficient === undefined) return computeModularPower(cipher, privateExponent, modulus);
  const [p, q] = primes;
  const [moduloP, moduloQ] = primes.map((prime) => computeModularPower(cipher, privateExponent % (prime - 1n), prime));
  return moduloQ + q * (((moduloP + p - (moduloQ % p)) * coefficient) % p);
}

/** RFC 8017, section 5.1.2. `block` and the result are big-endian integers with the byte length of the modulus. */
export function decryptBlock(block: Uint8Array, key: PrivateKey): Uint8Array {
  const digits = decryptInteger(BigInt(`0x${block.toHex()}`), key).toString(16);
  return Uint8Array.fromHex(digits.padStart(block.length * 2, "0"));
}
