import test from "ava";
import { assert, constantFrom, nat, property, string as arbitraryString } from "fast-check";
import * as format from "../../../../dist/runtime/functions/format/index.js";
import * as regex from "../../../../dist/runtime/functions/regex/index.js";
import * as string from "../../../../dist/runtime/functions/string/index.js";
import { stringType, boolType } from "../../../../dist/runtime/values/types.js";
import { DYNAMIC, NOT_NULL } from "../../../../dist/runtime/values/values.js";
import { Unknown } from "../../../../dist/runtime/values/model.js";
import { createFunctionCaller } from "../../../support/function-caller.js";

const SEEDED = { seed: 1, numRuns: 1000 };
const unknownString = new Unknown(stringType);
const createStringArbitrary = (units, maxLength) => arbitraryString({ unit: constantFrom(...units), maxLength });

const callFunction = createFunctionCaller(format, regex, string);

test.serial("split and strcontains with a long separator agree with the native methods", async (t) => {
  const repeatLetterA = (subject) => subject.replaceAll("a", "a".repeat(300));
  const agreement = property(createStringArbitrary("ab", 3), createStringArbitrary("ab", 12), (ending, short) => {
    const [separator, subject] = [repeatLetterA(`a${ending}`), repeatLetterA(short)];
    t.deepEqual(callFunction("split", separator, subject).contents, subject.split(separator));
    t.is(callFunction("strcontains", subject, separator), subject.includes(separator));
  });
  await assert(agreement, { ...SEEDED, numRuns: 200 });
});

test.serial("replacing one character in a long string agrees with replaceAll", async (t) => {
  const piece = createStringArbitrary(["a", "b", "-", ",", "\n", "\0", "\x7f", "é", "😀", "\u0301", "\ufeff"], 40);
  const searches = constantFrom("-", "\n", "\0");
  const agreement = property(
    piece,
    nat(1500),
    searches,
    createStringArbitrary("e-\n", 18),
    (fragment, count, search, replacement) => {
      const subject = `a${search}${fragment}b`.repeat(count).normalize();
      t.is(callFunction("replace", subject, search, replacement), subject.replaceAll(search, replacement).normalize());
    },
  );
  await assert(agreement, { ...SEEDED, numRuns: 300 });
  t.is(callFunction("replace", "-".repeat(20_000), "-", "e".repeat(16)), "e".repeat(320_000));
});

test.serial("startswith uses the known prefix of an unknown string", (t) => {
  const arn = callFunction("format", "arn:aws%s", unknownString);
  t.is(arn.refinement.prefix, "arn:aw");
  t.true(callFunction("startswith", arn, "arn:"));
  t.false(callFunction("startswith", arn, "https"));
  t.deepEqual(callFunction("startswith", arn, "arn:aws"), new Unknown(boolType, NOT_NULL));
  t.true(callFunction("startswith", DYNAMIC, ""));
});
