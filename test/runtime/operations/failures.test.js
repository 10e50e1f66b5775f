import test from "ava";
import { HclError } from "hcl2js";
import { evaluateInBothTiers as evaluate } from "../../support/tiers.js";

for (const [source, expected] of Object.entries({
  "{ (x) = 1 }": "The object key must be a string; received a tuple.",
  "{ for item in x : x => item }": "The object key must be a string; received a tuple.",
  "x + 1": "The operand must be a number; received a tuple.",
  "x ? 1 : 2": "The condition must be a bool; received a tuple.",
  "[for item in x : item if x]": "The condition must be a bool; received a tuple.",
  '"a${x}"': "The interpolated value must be a string; received a tuple.",
  "x[3]": "Cannot read element 3 of a tuple. Its length is 1.",
})) {
  test(`the detail for ${source} names its subject and the value received`, (t) => {
    t.is(t.throws(() => evaluate(source, { x: [1] }), { instanceOf: HclError }).detail, expected);
  });
}
