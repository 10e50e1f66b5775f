import test from "ava";
import { array, assert, constantFrom, oneof, letrec, property, string as arbitraryString, tuple } from "fast-check";
import { findAllMatches } from "../../../../dist/runtime/functions/regex/extract.js";
import { stripGroupNames } from "../../../../dist/runtime/functions/regex/groups.js";
import { compileLinearPattern } from "../../../../dist/runtime/functions/regex/linear.js";
import { NativePattern } from "../../../../dist/runtime/functions/regex/native.js";
import { replaceMatches } from "../../../../dist/runtime/functions/regex/substitute.js";
import { translatePattern } from "../../../../dist/runtime/functions/regex/translate.js";
import { resetEvaluationState } from "../../../../dist/runtime/support/evaluation-state.js";

const SEEDED = { seed: 1, numRuns: 1000 };
const createStringArbitrary = (units, maxLength) => arbitraryString({ unit: constantFrom(...units), maxLength });

test.serial("common patterns are translated to native patterns that run in linear time", (t) => {
  const patterns = [
    "^[a-z]{2}-",
    "^(.*provider/)",
    "\\.[^\\.]+\\z",
    "[^-a-zA-Z0-9]",
    "\\s+$",
    "(\\d+)\\.(\\d+)",
    "(?i)^(dev|prod)$",
    "^[\\p{L}\\p{Z}\\p{N}_.:/=+@-]{1,256}$",
    "^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$",
    "^arn:aws[a-z-]*:iam::\\d{12}:role/.+$",
  ];
  resetEvaluationState();
  for (const pattern of patterns) t.truthy(translatePattern(pattern).linear, pattern);
});

test.serial("a pattern with unbounded backtracking is never classified as linear", (t) => {
  resetEvaluationState();
  for (const pattern of ["(a+)+$", "^(a|a)*b", "a*b|a", "^(.*)-(.*)$", "x.*y", "^\\s+|\\s+$", "(?:a?){30}a{30}"]) {
    t.is(translatePattern(pattern).linear, undefined, pattern);
  }
  t.deepEqual(translatePattern("^(a|a)*b").short, []);
  t.not(translatePattern("^(.*)-(.*)$").short.length, 0);
});

test.serial("a translated pattern agrees with re2js", async (t) => {
  const { pattern } = letrec((tie) => ({
    pattern: array(tie("sequence"), { minLength: 1, maxLength: 2 }).map((parts) => parts.join("|")),
    sequence: array(oneof(tie("repeat"), tie("repeat"), constantFrom("^", "$", "\\b")), { maxLength: 3 }).map((parts) =>
      parts.join(""),
    ),
    repeat: tuple(tie("atom"), constantFrom("", "", "*", "+", "?", "+?", "??", "{1,2}")).map((p) => p.join("")),
    atom: oneof(
      { maxDepth: 2 },
      constantFrom("a", "b", ".", "\\w", "[^a]", "\\p{Lu}", "[^\\PLa]", "\\s", "😀"),
      tuple(constantFrom("(", "(?:", "(?i:", "(?ms:"), tie("pattern")).map(([open, body]) => `${open}${body})`),
    ),
  }));
  let translatedCount = 0;
  const agreement = property(pattern, createStringArbitrary([..."aabA \n\r😀"], 8), (source, subject) => {
    resetEvaluationState();
    const { linear, short } = translatePattern(source);
    const translation = linear ?? short[0];
    if (!translation) return;
    translatedCount++;
    const { names } = stripGroupNames(source);
    const [actual, expected] = [new NativePattern(names, ...translation), compileLinearPattern(source, names)].map(
      (engine) => [findAllMatches(engine, subject), replaceMatches(engine, subject, "-")],
    );
    t.deepEqual(actual, expected, `${source} in ${JSON.stringify(subject)}`);
  });
  await assert(agreement, SEEDED);
  t.true(translatedCount > 400, `only ${translatedCount} patterns were translated`);
});
