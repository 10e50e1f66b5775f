import { consumeBudget } from "../../support/budget.js";
import { binaryToBytes, decodeUtf8, encodeUtf8, fromCodeUnits } from "../core/bytes.js";
import type { Codec } from "./table.js";

export const utf8: Codec = {
  encode: (text) => fromCodeUnits(encodeUtf8(text)),
  decode: (binary) => decodeUtf8(binaryToBytes(binary)),
};

/** `highByteIndex` is the index of the most significant byte in each code unit. */
function createUtf16Codec(highByteIndex: 0 | 1): Codec {
  return {
    encode(text) {
      consumeBudget(text.length >> 3);
      const bytes = new Uint8Array(text.length * 2);
      for (let index = 0; index < text.length; index++) {
        const unit = text.charCodeAt(index);
        bytes[index * 2 + highByteIndex] = unit >> 8;
        bytes[index * 2 + 1 - highByteIndex] = unit;
      }
      return fromCodeUnits(bytes);
    },
    decode(binary) {
      if (binary.length % 2 !== 0) return undefined;
      consumeBudget(binary.length >> 3);
      const units = new Uint16Array(binary.length / 2);
      for (let index = 0; index < units.length; index++) {
        units[index] =
          (binary.charCodeAt(index * 2 + highByteIndex) << 8) | binary.charCodeAt(index * 2 + 1 - highByteIndex);
      }
      const text = fromCodeUnits(units);
      return text.isWellFormed() ? text : undefined;
    },
  };
}

export const utf16be: Codec = /* @__PURE__ */ createUtf16Codec(0);
export const utf16le: Codec = /* @__PURE__ */ createUtf16Codec(1);

/** Encodes with a byte order mark. Decodes as big-endian unless the input has a little-endian mark. */
export const utf16WithMark: Codec = {
  encode: (text) => utf16be.encode(`\ufeff${text}`),
  decode(binary) {
    if (binary.startsWith("\xff\xfe")) return utf16le.decode(binary.slice(2));
    return utf16be.decode(binary.startsWith("\xfe\xff") ? binary.slice(2) : binary);
  },
};
