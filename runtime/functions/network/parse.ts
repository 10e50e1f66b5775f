import { checkStringLength } from "../../support/strings.js";

/** An address prefix, with the bits beyond `length` cleared. */
export type Network =
  | { readonly bits: 32; readonly address: number; readonly length: number }
  | { readonly bits: 128; readonly address: bigint; readonly length: number };

const DOT = 46;
const ZERO = 48;

/** Parses `text` up to `end`, or returns -1. Leading zeros are allowed, and do not mean octal. */
function parseIPv4(text: string, end: number): number {
  let address = 0;
  let dots = 0;
  let octet = -1;
  for (let index = 0; index < end; index++) {
    const code = text.charCodeAt(index);
    if (code === DOT) {
      if (octet < 0 || ++dots > 3) return -1;
      address = (address << 8) | octet;
      octet = -1;
    } else {
      octet = (octet < 0 ? 0 : octet * 10) + code - ZERO;
      if (code < ZERO || code > ZERO + 9 || octet > 255) return -1;
    }
  }
  return dots === 3 && octet >= 0 ? address * 256 + octet : -1;
}

/** Expands colon-separated groups to four hexadecimal digits each. With `endsAddress`, the last may be IPv4. */
function parseGroups(text: string, endsAddress: boolean): string | undefined {
  if (text === "") return "";
  const groups = text.split(":", 9);
  let digits = "";
  for (let index = 0; index < groups.length; index++) {
    const group = groups[index];
    if (/^0*[\da-f]{1,4}$/i.test(group)) {
      digits += group.slice(-4).padStart(4, "0");
      continue;
    }
    const embedded = endsAddress && index === groups.length - 1 ? parseIPv4(group, group.length) : -1;
    if (embedded < 0) return undefined;
    digits += embedded.toString(16).padStart(8, "0");
  }
  return digits;
}

function parseIPv6(text: string): bigint | undefined {
  const ellipsisIndex = text.indexOf("::");
  const head = ellipsisIndex < 0 ? "" : parseGroups(text.slice(0, ellipsisIndex), false);
  const tail = parseGroups(ellipsisIndex < 0 ? text : text.slice(ellipsisIndex + 2), true);
  if (head === undefined || tail === undefined) return undefined;
  const missing = 32 - head.length - tail.length;
  return (ellipsisIndex < 0 ? missing === 0 : missing > 0)
    ? BigInt(`0x${head}${"0".repeat(missing)}${tail}`)
    : undefined;
}

/** Parses the decimal integer from `start` to the end of `text`, or returns `Infinity` if it is malformed. */
function parseLength(text: string, start: number): number {
  let length = start < text.length ? 0 : Infinity;
  for (let index = start; index < text.length; index++) {
    const digit = text.charCodeAt(index) - ZERO;
    if (digit < 0 || digit > 9) return Infinity;
    length = length * 10 + digit;
  }
  return length;
}

export function getIPv4Mask(length: number): number {
  return length === 0 ? 0 : -1 << (32 - length);
}

export function parseNetwork(text: string): Network | undefined {
  const slash = checkStringLength(text).indexOf("/");
  if (slash < 0) return undefined;
  const length = parseLength(text, slash + 1);
  const ipv4Address = parseIPv4(text, slash);
  // An IPv4 address is stored as a signed 32-bit integer, which needs no heap allocation.
  if (ipv4Address >= 0)
    return length <= 32 ? { bits: 32, address: ipv4Address & getIPv4Mask(length), length } : undefined;
  const ipv6Address = parseIPv6(text.slice(0, slash));
  if (ipv6Address === undefined || length > 128) return undefined;
  const hostBits = BigInt(128 - length);
  return { bits: 128, address: (ipv6Address >> hostBits) << hostBits, length };
}
