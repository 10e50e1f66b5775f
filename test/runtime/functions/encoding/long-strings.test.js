import test from "ava";
import { createHash } from "node:crypto";
import { gunzipSync } from "node:zlib";
import { base64decode, base64encode } from "../../../../dist/runtime/functions/encoding/base64.js";
import { textencodebase64 } from "../../../../dist/runtime/functions/charset/index.js";
import { base64gzip } from "../../../../dist/runtime/functions/encoding/gzip.js";
import { base64sha512, md5 } from "../../../../dist/runtime/functions/crypto/hash.js";
import { callFunction } from "../../../support/call-function.js";

test("long text is encoded, hashed and compressed as Node does it", (t) => {
  const text = "aé😀\n".repeat(20_000);
  t.is(callFunction(base64encode, text), Buffer.from(text).toString("base64"));
  t.is(callFunction(base64decode, callFunction(base64encode, text)), text);
  t.is(callFunction(textencodebase64, text, "UTF-16LE"), Buffer.from(text, "utf16le").toString("base64"));
  t.is(callFunction(md5, text), createHash("md5").update(text).digest("hex"));
  t.is(callFunction(base64sha512, text), createHash("sha512").update(text).digest("base64"));
  t.is(gunzipSync(Buffer.from(callFunction(base64gzip, text), "base64")).toString(), text);
});
