import test from "ava";
import { rsadecrypt } from "../../../../dist/runtime/functions/rsa/index.js";
import { callFunction } from "../../../support/call-function.js";
import { ciphertext, encodePem, encrypt, forms, keyText } from "../../../support/rsa-key.js";

test("rsadecrypt reads each form of key", (t) => {
  for (const [label, bytes] of Object.entries(forms))
    t.is(callFunction(rsadecrypt, ciphertext, encodePem(label, bytes)), "pässword");
});

test("rsadecrypt rejects a huge key, and bytes that a string cannot hold", (t) => {
  t.throws(() => callFunction(rsadecrypt, ciphertext, encodePem("PRIVATE KEY", Buffer.alloc(1e6))), {
    message: /"work" limit/,
  });
  t.throws(() => callFunction(rsadecrypt, encrypt([0xff]), keyText), { message: /not UTF-8/ });
});
