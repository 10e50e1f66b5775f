import { normalizeString } from "../../support/strings.js";
import { stringType } from "../../values/types.js";
import { base64ToBinary, binaryToBase64, NOT_BASE64 } from "../core/bytes.js";
import { createArgumentFailure, defineFunction } from "../core/define.js";
import { findCharset } from "./find.js";

/** Encodes a string in the character encoding with the specified IANA name, and returns the bytes as Base64. */
export const textencodebase64 = /* @__PURE__ */ defineFunction(
  {
    name: "textencodebase64",
    parameters: [
      { name: "string", type: stringType },
      { name: "encoding", type: stringType, prepare: findCharset },
    ],
    returns: stringType,
  },
  (text, { name, codec }) => {
    const binary = codec.encode(text);
    return binary === undefined
      ? createArgumentFailure(0, `the string contains a character that ${name} cannot encode`)
      : binaryToBase64(binary);
  },
);

/** Decodes Base64, then decodes the bytes in the character encoding with the specified IANA name. */
export const textdecodebase64 = /* @__PURE__ */ defineFunction(
  {
    name: "textdecodebase64",
    parameters: [
      { name: "source", type: stringType },
      { name: "encoding", type: stringType, prepare: findCharset },
    ],
    returns: stringType,
  },
  (encoded, { name, codec }) => {
    const binary = base64ToBinary(encoded);
    if (binary === undefined) return createArgumentFailure(0, NOT_BASE64);
    const text = codec.decode(binary);
    // Terraform detects invalid bytes by U+FFFD in the result, so it also rejects a correctly encoded U+FFFD.
    if (text === undefined || text.includes("\ufffd"))
      return createArgumentFailure(0, `the decoded bytes are not valid ${name}`);
    return normalizeString(text);
  },
);
