import test from "ava";
import { compareSync } from "bcryptjs";
import { bcrypt } from "../../../../dist/runtime/functions/crypto/bcrypt.js";
import { callFunction } from "../../../support/call-function.js";

test("bcrypt's hash verifies, and a high cost is rejected before the work is done", (t) => {
  t.true(compareSync("pässword", callFunction(bcrypt, "pässword", 4)));
  t.throws(() => callFunction(bcrypt, "password", 31), { message: /"work" limit/ });
});
