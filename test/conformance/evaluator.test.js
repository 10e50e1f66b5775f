// Runs each recorded expression on the AST evaluator.
import test from "ava";
import { HclError } from "hcl2js";
import { unwrapResult } from "../../dist/compiler/evaluate/index.js";
import { toHostValue } from "../../dist/runtime/host/output.js";
import { unmark } from "../../dist/runtime/values/values.js";
import { callsExternalFunction, interpret } from "../support/evaluator.js";
import { loadCases, overlapsRecordedRange, toRecordedValue } from "../support/recorded-cases.js";
import { recordedTypeText } from "../support/recorded-type.js";

/** The conversion of host input is not the evaluator's job, and neither are files and template compilation. */
const isEvaluatorCase = ({ expr, expect }) =>
  !callsExternalFunction(expr) && expect?.error !== "Invalid value for input variable";
const loadEvaluatorCases = (...patterns) => loadCases(...patterns).filter(isEvaluatorCase);

/** Terraform reports these from its module loader, which sees the expression as an argument in a file. */
const LOADER_SUMMARIES = ["Invalid reference", "Missing newline after argument"];

const evaluateText = (text, options) => unwrapResult(interpret(text, options));
const applyFunction = (name, text, options) => unmark(evaluateText(`${name}(\n${text}\n)`, options));

/** Returns the errors of the first pass that has any: parsing, validation with unknown variables, or evaluation. */
function collectErrors(text, options) {
  try {
    const { diagnostics } = interpret(text, { ...options, isValidation: true });
    return (diagnostics.length > 0 ? diagnostics : interpret(text, options).diagnostics).map((diagnostic) =>
      diagnostic.createError(),
    );
  } catch (error) {
    if (error instanceof HclError) return [error];
    throw error;
  }
}

for (const { id, expr, vars, expect } of loadEvaluatorCases("language/*", "functions/*")) {
  test(id, (t) => {
    if (expect.error) {
      const errors = collectErrors(expr, { vars });
      t.not(errors.length, 0);
      if (LOADER_SUMMARIES.includes(expect.error)) return;
      // Terraform sorts diagnostics before it prints them, and the recording has one of them.
      const matches = errors.filter(({ summary }) => summary === expect.error);
      t.not(matches.length, 0, `${expr} reports ${errors.map(({ summary }) => summary)}`);
      // Terraform reports a null key at the item's value.
      if (expect.start && expect.error !== "Null value as key")
        t.true(matches.some(({ range }) => overlapsRecordedRange(range, expect)));
      return;
    }
    t.deepEqual(collectErrors(expr, { vars }), []);
    t.deepEqual(toRecordedValue(toHostValue(evaluateText(expr, { vars }))), toRecordedValue(JSON.parse(expect.json)));
    t.is(applyFunction("jsonencode", expr, { vars }), expect.json);
    t.is(applyFunction("type", expr, { vars }).replace(/\s/g, ""), recordedTypeText(expect.type));
  });
}

for (const { id, expr, vars, answer } of loadEvaluatorCases("planned-expressions/*")) {
  test(id, (t) => {
    const options = { vars, isPlan: true };
    const summaries = collectErrors(expr, options).map(({ summary }) => summary);
    if (answer.error) return void t.true(summaries.includes(answer.error), `${expr} reports ${summaries}`);
    t.deepEqual(summaries, [], expr);
    t.is(applyFunction("type", expr, options).replace(/\s/g, ""), recordedTypeText(answer.type), expr);
    if (answer.json !== undefined) t.is(applyFunction("jsonencode", expr, options), answer.json, expr);
    if (answer.value !== undefined)
      t.deepEqual(toRecordedValue(toHostValue(evaluateText(expr, options))), toRecordedValue(answer.value), expr);
  });
}
