// `hcl2js/runtime/functions/opentofu`: the functions that only OpenTofu has.
import { Gunzip } from "fflate/browser";
import { consumeBudget, consumeStringBudget } from "../support/budget.js";
import { quoteString } from "../support/message-format.js";
import { checkStringLength, normalizeString } from "../support/strings.js";
import { boolType, stringType } from "../values/types.js";
import { base64ToBinary, binaryToBytes } from "./core/bytes.js";
import { createCallFailure, defineFunction } from "./core/define.js";
import { parseNetwork, type Network } from "./network/parse.js";

/** Deflate expands its input by up to about 1,000 times, so the limits are checked after each chunk of this size. */
const GZIP_CHUNK_SIZE = 1024;

/** Decodes base64, decompresses the result with gzip, and returns it as a string. */
export const base64gunzip = /* @__PURE__ */ defineFunction(
  { name: "base64gunzip", parameters: [{ name: "str", type: stringType }], returns: stringType },
  (encoded) => {
    const bytes = binaryToBytes(base64ToBinary(encoded) ?? "");
    const failure = createCallFailure('the "str" argument must be gzip data in base64');
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    let text = "";
    const stream = new Gunzip((chunk, isFinal) => (text += decoder.decode(chunk, { stream: !isFinal })));
    for (let start = 0; start < bytes.length; start += GZIP_CHUNK_SIZE) {
      const previousLength = text.length;
      try {
        stream.push(bytes.subarray(start, start + GZIP_CHUNK_SIZE), start + GZIP_CHUNK_SIZE >= bytes.length);
      } catch {
        return failure;
      }
      checkStringLength(text);
      consumeStringBudget(GZIP_CHUNK_SIZE + text.length - previousLength);
    }
    // A header and a trailer take 18 bytes.
    return bytes.length < 18 ? failure : normalizeString(text);
  },
);

/** Decodes the escapes in the query of a URL. */
export const urldecode = /* @__PURE__ */ defineFunction(
  { name: "urldecode", parameters: [{ name: "str", type: stringType }], returns: stringType },
  (text) => {
    consumeStringBudget(text.length);
    try {
      return normalizeString(decodeURIComponent(text.replaceAll("+", " ")));
    } catch {
      return createCallFailure('the "str" argument has a percent escape that is invalid or does not encode UTF-8');
    }
  },
);

function parseAddressOrPrefix(text: string): Network | undefined {
  return parseNetwork(text.includes("/") ? text : `${text}/${text.includes(":") ? 128 : 32}`);
}

/** Returns the first `length` bits of the address. */
const getLeadingBits = ({ bits, address }: Network, length: number): bigint =>
  BigInt.asUintN(bits, BigInt(address)) >> BigInt(bits - length);

/** Whether a network contains an address or another network. */
export const cidrcontains = /* @__PURE__ */ defineFunction(
  {
    name: "cidrcontains",
    parameters: [
      { name: "containing_prefix", type: stringType },
      { name: "contained_ip_or_prefix", type: stringType },
    ],
    returns: boolType,
  },
  (outerText, innerText) => {
    consumeBudget(15);
    const [outer, inner] = [parseNetwork(outerText), parseAddressOrPrefix(innerText)];
    if (!outer)
      return createCallFailure(`"containing_prefix" must be in CIDR notation; received ${quoteString(outerText)}`);
    if (inner?.bits !== outer.bits) {
      return createCallFailure(
        `"contained_ip_or_prefix" must be an address or prefix in the same family; received ${quoteString(innerText)}`,
      );
    }
    return inner.length >= outer.length && getLeadingBits(inner, outer.length) === getLeadingBits(outer, outer.length);
  },
);
