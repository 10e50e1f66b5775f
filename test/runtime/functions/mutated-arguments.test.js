// Functions that parse a string argument must return a well-formed value or a failure for any input.
import test from "ava";
import {
  array,
  constant,
  constantFrom,
  integer,
  nat,
  noBias,
  oneof,
  sample as fcSample,
  string,
  tuple,
} from "fast-check";
import { EvaluationFailure } from "../../../dist/runtime/errors/failure.js";
import { base64decode } from "../../../dist/runtime/functions/encoding/base64.js";
import { textdecodebase64 } from "../../../dist/runtime/functions/charset/index.js";
import { ALIASES } from "../../../dist/runtime/functions/charset/names.js";
import { cidrhost, cidrnetmask, cidrsubnet, cidrsubnets } from "../../../dist/runtime/functions/network/index.js";
import { rsadecrypt } from "../../../dist/runtime/functions/rsa/index.js";
import { formatdate, timeadd, timecmp } from "../../../dist/runtime/functions/time/index.js";
import { uuidv5 } from "../../../dist/runtime/functions/crypto/uuid.js";
import { getContents } from "../../../dist/runtime/values/values.js";
import { callFunction } from "../../support/call-function.js";
import { ciphertext, encodePem, forms, keyText } from "../../support/rsa-key.js";

const seed = 20240531;

/** One of the samples, with up to three of its substrings replaced. */
function mutateSamples(samples, unit = constantFrom(..."0123456789:./-+=,'\n ZTfhms\u0301é😀")) {
  const edit = tuple(noBias(nat()), nat(2), string({ unit, maxLength: 2 }));
  return tuple(constantFrom(...samples), array(edit, { maxLength: 3 })).map(([sample, edits]) =>
    edits.reduce((text, [position, removed, added]) => {
      const offset = position % (text.length + 1);
      return (text.slice(0, offset) + added + text.slice(offset + removed)).toWellFormed().normalize();
    }, sample),
  );
}

const byte = nat(255).map((code) => String.fromCharCode(code));
const prefix = mutateSamples(["10.1.0.0/16", "0.0.0.0/0", "fd00:1::/56", "::ffff:10.0.0.0/104", "1:2:3:4:5:6:7:8/128"]);
const number = oneof(integer({ min: -3, max: 34 }), constantFrom(0.5, -0, Infinity, 2 ** 53, -(2n ** 63n), 2n ** 200n));
const time = mutateSamples(["2024-02-29T23:59:59Z", "0000-01-01T00:00:00.123456789012-23:59"]);
const duration = mutateSamples(["1h30m", "-0.5µs", "9223372036854775807ns", "0"]);
const encodedBytes = mutateSamples(
  ["plain", "\x1b$BF|\x1b(B", "~{VP~}", "\xff\xfea\0", "\x81\x30\x81\x30\xa4\xa4"],
  byte,
).map((binary) => Buffer.from(binary, "latin1").toString("base64"));
const malformedKeys = Object.entries(forms).map(([label, bytes]) =>
  mutateSamples([bytes.toString("latin1")], byte).map((binary) => encodePem(label, Buffer.from(binary, "latin1"))),
);

for (const [callee, ...parameters] of [
  [cidrhost, prefix, number],
  [cidrnetmask, prefix],
  [cidrsubnet, prefix, number, number],
  [cidrsubnets, prefix, number, number],
  [timeadd, time, duration],
  [timecmp, time, time],
  [formatdate, mutateSamples(["EEE, DD MMM YYYY hh:mm:ss ZZZ", "H 'o''clock' aa"]), time],
  [base64decode, mutateSamples(["aGVsbG8=", "w6k=", "YQ==\n"])],
  [textdecodebase64, encodedBytes, constantFrom(...Object.keys(ALIASES))],
  [uuidv5, mutateSamples(["dns", "{0f1e2d3c-4b5a-4978-8695-a4b3c2d1e0ff}"]), constant("name")],
  [rsadecrypt, constant(ciphertext), oneof(mutateSamples([keyText]), ...malformedKeys)],
]) {
  test(`${callee.signature.name} returns a value or a failure for mutated input`, async (t) => {
    const outcomes = new Set();
    for (const args of await fcSample(tuple(...parameters), { seed, numRuns: callee === rsadecrypt ? 500 : 2000 })) {
      const result = callFunction(callee, ...args);
      const texts = result instanceof EvaluationFailure ? [] : [getContents(result)].flat().map(String);
      const isSound = texts.every(
        (text) => text.isWellFormed() && text === text.normalize() && !/NaN|undefined/.test(text),
      );
      if (!isSound || (result instanceof EvaluationFailure && !result.detail)) t.fail(`for ${args.join(", ")}`);
      outcomes.add(result instanceof EvaluationFailure);
    }
    t.is(outcomes.size, 2, "the input should be both accepted and rejected");
  });
}
