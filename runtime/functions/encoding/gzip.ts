// The package's default entry for Node loads worker_threads.
import { gzipSync } from "fflate/browser";
import { consumeBudget } from "../../support/budget.js";
import { stringType } from "../../values/types.js";
import { bytesToBase64, encodeUtf8 } from "../core/bytes.js";
import { defineFunction } from "../core/define.js";

const SYSTEM_FIELD = 9;
const UNKNOWN_SYSTEM = 255;

/** Compresses a string with gzip and encodes it as Base64. The compressed bytes differ from Terraform's. */
export const base64gzip = /* @__PURE__ */ defineFunction(
  {
    name: "base64gzip",
    parameters: [{ name: "str", type: stringType }],
    returns: stringType,
    infallible: true,
  },
  (text) => {
    const bytes = encodeUtf8(text);
    // The constant is the cost of initializing the compressor, which dominates for short input.
    consumeBudget(1000 + bytes.length * 2);
    const compressed = gzipSync(bytes, { mtime: 0 });
    compressed[SYSTEM_FIELD] = UNKNOWN_SYSTEM;
    return bytesToBase64(compressed);
  },
);
