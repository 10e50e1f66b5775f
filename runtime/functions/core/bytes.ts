// Conversions between strings, UTF-8 bytes and Base64, charged to the evaluation budget.
import { consumeBudget, consumeStringBudget } from "../../support/budget.js";
import { replaceEach } from "../../support/strings.js";

const NOT_ASCII = /[^\0-\x7f]/;
const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;

export const utf8Encoder = /* @__PURE__ */ new TextEncoder();
export const utf8Decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true, fatal: true });

export function isAscii(string: string): boolean {
  return !NOT_ASCII.test(string);
}

/** Converts a binary string, which has one code unit per byte as `atob` returns, to bytes. */
export function binaryToBytes(binary: string): Uint8Array {
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** Returns a string with one UTF-16 code unit per element of `units`. */
export function fromCodeUnits(units: Uint8Array | Uint16Array): string {
  const CHUNK_SIZE = 8192;
  if (units.length <= CHUNK_SIZE) return String.fromCharCode.apply(null, units as unknown as number[]);
  let string = "";
  for (let start = 0; start < units.length; start += CHUNK_SIZE)
    string += fromCodeUnits(units.subarray(start, start + CHUNK_SIZE));
  return string;
}

export function encodeUtf8(string: string): Uint8Array {
  consumeStringBudget(string.length);
  // For a short ASCII string, a loop is faster than a call to `TextEncoder`.
  return string.length <= 64 && isAscii(string) ? binaryToBytes(string) : utf8Encoder.encode(string);
}

/** Below this length, the overhead of `TextEncoder` and `TextDecoder` exceeds the gain from editing bytes. */
const MIN_BYTE_EDIT_LENGTH = 256;

/** Applies `edit` in place to the bytes of `string`. Returns `undefined` if `string` is short or is not ASCII. */
export function editAscii(string: string, edit: (bytes: Uint8Array) => void): string | undefined {
  if (string.length < MIN_BYTE_EDIT_LENGTH) return undefined;
  const bytes = encodeUtf8(string);
  if (bytes.length !== string.length) return undefined;
  edit(bytes);
  return utf8Decoder.decode(bytes);
}

/** Decodes `bytes` without normalizing or removing a byte order mark. Returns `undefined` for invalid UTF-8. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  consumeStringBudget(bytes.length);
  try {
    return utf8Decoder.decode(bytes);
  } catch {
    // The cost of constructing the exception.
    consumeBudget(100);
    return undefined;
  }
}

export function binaryToBase64(binary: string): string {
  consumeStringBudget(Math.ceil(binary.length / 3) * 4);
  return btoa(binary);
}

export function bytesToBase64(bytes: Uint8Array): string {
  consumeStringBudget(Math.ceil(bytes.length / 3) * 4);
  return bytes.toBase64();
}

/**
 * Returns `string` without line breaks if Go accepts it as Base64, or else `undefined`. JavaScript's decoders are more
 * lenient: Go requires padding, and allows no other whitespace.
 */
function validateBase64(string: string): string | undefined {
  consumeStringBudget(string.length);
  if (!BASE64.test(string)) {
    consumeBudget(string.length >> 2);
    string = replaceEach(string, /[\r\n]+/g, () => "");
    if (!BASE64.test(string)) return undefined;
  }
  return string.length % 4 === 0 ? string : undefined;
}

export function base64ToBinary(string: string): string | undefined {
  const base64 = validateBase64(string);
  return base64 === undefined ? undefined : atob(base64);
}

export function base64ToBytes(string: string): Uint8Array | undefined {
  const base64 = validateBase64(string);
  return base64 === undefined ? undefined : Uint8Array.fromBase64(base64);
}

export const NOT_BASE64 =
  'the string must be Base64: letters, digits, "+" and "/", padded with "=" to a multiple of 4 characters';
