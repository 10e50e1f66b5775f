import { sha1 } from "@noble/hashes/legacy.js";
import { concatBytes, randomBytes } from "@noble/hashes/utils.js";
import type { EvaluationFailure } from "../../errors/failure.js";
import { consumeBudget } from "../../support/budget.js";
import { quoteString } from "../../support/message-format.js";
import { stringType } from "../../values/types.js";
import { encodeUtf8 } from "../core/bytes.js";
import { createCallFailure, defineFunction } from "../core/define.js";
import { computeDigest } from "./digest.js";

const NAMED_NAMESPACES: Readonly<Record<string, number>> = { dns: 0, url: 1, oid: 2, x500: 4 };
const HYPHENATED = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

function formatUuid(bytes: Uint8Array): string {
  const hex = bytes.toHex();
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20, 32)}`;
}

function parseNamespace(text: string): Uint8Array | EvaluationFailure {
  if (Object.hasOwn(NAMED_NAMESPACES, text))
    return Uint8Array.fromHex(`6ba7b81${NAMED_NAMESPACES[text]}9dad11d180b400c04fd430c8`);
  if (/^[\da-f]{32}$/i.test(text)) return Uint8Array.fromHex(text);
  // Terraform accepts any two ASCII characters as the braces.
  const unwrapped = text.replace(/^urn:uuid:(?=.{36}$)|^[\0-\x7f](.{36})[\0-\x7f]$/i, "$1");
  if (HYPHENATED.test(unwrapped)) return Uint8Array.fromHex(unwrapped.replaceAll("-", ""));
  return createCallFailure(
    () => `the "namespace" argument must be "dns", "url", "oid", "x500" or a UUID; received ${quoteString(text)}`,
  );
}

/** Returns 128 random bits, formatted as a UUID. */
export const uuid = /* @__PURE__ */ defineFunction(
  {
    name: "uuid",
    parameters: [],
    returns: stringType,
    infallible: true,
    impure: "unknown",
  },
  () => {
    consumeBudget(40);
    // Terraform sets no version or variant bits.
    return formatUuid(randomBytes(16));
  },
);

/** The version 5 UUID of a name in a namespace. */
export const uuidv5 = /* @__PURE__ */ defineFunction(
  {
    name: "uuidv5",
    parameters: [
      { name: "namespace", type: stringType, prepare: parseNamespace },
      { name: "name", type: stringType },
    ],
    returns: stringType,
  },
  (namespace, name) => {
    const bytes = computeDigest(sha1, concatBytes(namespace, encodeUtf8(name)));
    bytes[6] = (bytes[6] & 0x0f) | 0x50;
    bytes[8] = (bytes[8] & 0x3f) | 0x80;
    return formatUuid(bytes);
  },
);
