import { normalizeString } from "../../support/strings.js";
import { stringType } from "../../values/types.js";
import {
  base64ToBinary,
  binaryToBase64,
  binaryToBytes,
  bytesToBase64,
  decodeUtf8,
  encodeUtf8,
  isAscii,
  NOT_BASE64,
} from "../core/bytes.js";
import { createCallFailure, defineFunction } from "../core/define.js";

/** Encodes the UTF-8 bytes of a string as Base64. */
export const base64encode = /* @__PURE__ */ defineFunction(
  {
    name: "base64encode",
    parameters: [{ name: "str", type: stringType }],
    returns: stringType,
    infallible: true,
  },
  (text) => (isAscii(text) ? binaryToBase64(text) : bytesToBase64(encodeUtf8(text))),
);

/** Decodes Base64 whose bytes are UTF-8 text. */
export const base64decode = /* @__PURE__ */ defineFunction(
  {
    name: "base64decode",
    parameters: [{ name: "str", type: stringType }],
    returns: stringType,
  },
  (encoded) => {
    const binary = base64ToBinary(encoded);
    if (binary === undefined) return createCallFailure(`the "str" argument cannot be decoded: ${NOT_BASE64}`);
    if (isAscii(binary)) return binary;
    const text = decodeUtf8(binaryToBytes(binary));
    return text === undefined ? createCallFailure('the decoded bytes of "str" are not UTF-8') : normalizeString(text);
  },
);
