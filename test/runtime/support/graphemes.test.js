import test from "ava";
import { assert, constantFrom, nat, property, string as arbitraryString } from "fast-check";
import { countGraphemes, skipGraphemes, splitGraphemes } from "../../../dist/runtime/support/graphemes.js";
import { resetEvaluationState } from "../../../dist/runtime/support/evaluation-state.js";

const SEEDED = { seed: 1, numRuns: 1000 };
const createStringArbitrary = (units, maxLength) => arbitraryString({ unit: constantFrom(...units), maxLength });

test.serial("countGraphemes, skipGraphemes and splitGraphemes agree on cluster boundaries", async (t) => {
  const agreement = property(
    createStringArbitrary([..."ab\r\n\u0301\u200d😀🇦\u0600\u1100가"], 10),
    nat(11),
    (subject, count) => {
      resetEvaluationState();
      const clusters = splitGraphemes(subject);
      t.is(countGraphemes(subject), clusters.length);
      t.is(skipGraphemes(subject, 0, count), clusters.slice(0, count).join("").length);
    },
  );
  await assert(agreement, SEEDED);
});
