import { consumeBudget, consumeStringBudget } from "../../support/budget.js";
import { stringType } from "../../values/types.js";
import { decodeUtf8, encodeUtf8 } from "../core/bytes.js";
import { defineFunction } from "../core/define.js";

const NEEDS_ESCAPE = /[^\w.~-]/;
const HEX_DIGITS = "0123456789ABCDEF";
const SPACE = 0x20;
const PERCENT = 0x25;
const PLUS = 0x2b;

let byteTable: Uint8Array | undefined;

/** Maps each input byte to its output byte, or to 0 if it must be percent-encoded. */
function createByteTable(): Uint8Array {
  const table = new Uint8Array(256).map((_, byte) => (NEEDS_ESCAPE.test(String.fromCharCode(byte)) ? 0 : byte));
  table[SPACE] = PLUS;
  return table;
}

/** A reusable buffer for short results, for which allocation would cost more than encoding. */
const scratch = /* @__PURE__ */ new Uint8Array(1024);

/** Escapes a string for use in the query of a URL. */
export const urlencode = /* @__PURE__ */ defineFunction(
  {
    name: "urlencode",
    parameters: [{ name: "str", type: stringType }],
    returns: stringType,
    infallible: true,
  },
  (text) => {
    consumeStringBudget(text.length);
    if (!NEEDS_ESCAPE.test(text)) return text;
    // Post-processing the result of `encodeURIComponent` is several times slower.
    const bytes = encodeUtf8(text);
    consumeBudget(4 + (bytes.length >> 3));
    const table = (byteTable ??= createByteTable());
    const escaped = bytes.length * 3 <= scratch.length ? scratch : new Uint8Array(bytes.length * 3);
    let length = 0;
    for (let index = 0; index < bytes.length; index++) {
      const byte = bytes[index];
      escaped[length++] = table[byte] || PERCENT;
      if (table[byte] !== 0) continue;
      escaped[length++] = HEX_DIGITS.charCodeAt(byte >> 4);
      escaped[length++] = HEX_DIGITS.charCodeAt(byte & 15);
    }
    return decodeUtf8(escaped.subarray(0, length))!;
  },
);
