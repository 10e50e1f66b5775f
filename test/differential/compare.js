// Runs a case in each form that the compiler lowers differently, and compares each result with Terraform's.
import { inspect, isDeepStrictEqual } from "node:util";
import { evaluateModule, HclError, isSensitive } from "hcl2js";
import { evaluateCompiledModule } from "../support/module-modes.js";
import { evaluateCompiled } from "../support/tiers.js";
import { createExpressionInputs, STANDALONE_SUMMARIES, toRecordedValue } from "../support/recorded-cases.js";
import { recordedTypeText } from "../support/recorded-type.js";
import { formatVariableBlocks } from "./terraform.js";

/** Returns the files of a module that declares `vars` and defines `expr` as `local.result`. */
export const createModuleFiles = (expr, vars) => ({
  "main.tf": `${formatVariableBlocks(vars)}locals {\n result = ${expr}\n}\n`,
});

function evaluateAsExpression(expr, vars) {
  const { scope, options } = createExpressionInputs(vars);
  return evaluateCompiled(expr, scope, options);
}

const createModuleEvaluator = (runModule) => (expr, vars) =>
  runModule(createModuleFiles(expr, vars), createExpressionInputs(vars).scope.var).locals.result;

/** Each is compared with Terraform separately: of several errors, they need not report the same one. */
const EXPRESSION_MODES = { "a compiled expression": evaluateAsExpression };
const MODULE_MODES = {
  "a compiled module": createModuleEvaluator(evaluateCompiledModule),
  "an interpreted module": createModuleEvaluator(evaluateModule),
};

const reveal = (value) => (isSensitive(value) ? value.reveal() : value);
const normalizeTypeText = (text) => (typeof reveal(text) === "string" ? reveal(text).replace(/\s/g, "") : text);
const formatValue = (value) => inspect(value, { depth: 8, breakLength: Infinity, compact: true });
const SAMPLING_PERIOD = 4;

/**
 * Returns the forms of `expr` whose results follow from Terraform's answer: `required`, which always run, and `sampled`.
 * A form is `{ name, source }` with either `expected`, to which `normalize` converts its result, or `summaries`, one of
 * which its error must have.
 */
function createForms(expr, { error, otherErrors = [], phase, type, value, json }) {
  if (error) {
    // An error in validation may not recur in the plan, which is the pass that determines the result of `can`.
    const sampled = phase === "plan" ? [{ name: "can", source: `can(${expr})`, expected: false }] : [];
    return { required: [{ name: "result", source: expr, summaries: [error, ...otherErrors] }], sampled };
  }
  const typeText = recordedTypeText(type);
  const typeForm = { name: "type", source: `type(${expr})`, expected: typeText, normalize: normalizeTypeText };
  const jsonForm = { name: "jsonencode", source: `jsonencode(${expr})` };
  if (value === undefined)
    return { required: [typeForm, { ...jsonForm, summaries: ["Error in function call"] }], sampled: [] };
  const resultForm = { name: "result", source: expr, expected: toRecordedValue(value) };
  if (json === undefined) return { required: [resultForm, typeForm], sampled: [] };
  const typeAndDigitsForm = {
    name: "type and digits",
    source: `[for item in [${expr}] : [type(item), jsonencode(item)]][0]`,
    expected: [typeText, json],
    normalize: ([actualType, actualJson]) => [normalizeTypeText(actualType), reveal(actualJson)],
  };
  const tryForm = { name: "try", source: `try([${expr}], "failed")`, expected: [resultForm.expected] };
  return {
    required: [resultForm, typeAndDigitsForm],
    sampled: [{ ...jsonForm, expected: json, normalize: reveal }, tryForm],
  };
}

/** Only a module has unknown values and sensitive variables. */
const needsModule = ({ expr, vars }) =>
  expr.includes("timestamp()") || Object.values(vars).some((variable) => variable.isSensitive);

/** Tests whether hcl2js evaluates a case without an error. */
export function evaluatesWithoutError({ expr, vars }) {
  try {
    for (const evaluate of Object.values(needsModule({ expr, vars }) ? MODULE_MODES : EXPRESSION_MODES))
      evaluate(expr, vars);
    return true;
  } catch (error) {
    if (error instanceof HclError) return false;
    throw error;
  }
}

/** Terraform reports these errors instead of an error in an operand, which hcl2js stops at. */
const MASKING_SUMMARIES = ["Inconsistent conditional result types", "Invalid expanding argument value"];

/** Tests whether `error` may be a second error of the expression, which Terraform hides behind one of `summaries`. */
export function mayBeMasked(error, summaries) {
  // Terraform evaluates and converts both operands of an operator before it rejects a null one.
  const isNullOperand = error.summary === "Operation failed" && error.detail.includes("null");
  // A condition whose type is never convertible to bool is rejected while compiling, before its value can be null.
  const isStaticCondition = summaries.includes("Null condition") && /must be a bool; received an? /.test(error.detail);
  return isNullOperand || isStaticCondition || summaries.some((summary) => MASKING_SUMMARIES.includes(summary));
}

/** Returns a description of the actual result of `form` if it is not the expected one. */
function findUnexpectedResult(form, evaluate, vars, acceptsError) {
  const { source, inModule, expected, summaries, normalize = toRecordedValue } = form;
  try {
    const actual = normalize(evaluate(source, vars));
    return !summaries && isDeepStrictEqual(actual, expected) ? undefined : formatValue(actual);
  } catch (error) {
    if (!(error instanceof HclError)) return error.stack;
    const isMatch = (summary) =>
      error.summary === summary || (!inModule && error.summary === STANDALONE_SUMMARIES[summary]);
    const isExpected = summaries && (summaries.some(isMatch) || acceptsError(error, summaries));
    return isExpected ? undefined : `the error "${error.summary}: ${error.detail}"`;
  }
}

/**
 * Returns a message that describes how hcl2js differs from Terraform's `answer`, or undefined if they agree. Given a
 * `caseIndex`, it runs at most one of the sampled forms, which that index selects; otherwise it runs all of them.
 * `acceptsError(error, summaries)` can accept an error whose summary is not among Terraform's.
 */
export function findMismatch({ expr, vars }, answer, { caseIndex, acceptsError = () => false } = {}) {
  const { required, sampled } = createForms(expr, answer);
  // An expression validates only the input that it reads, whereas a module validates all of it.
  const inModule = needsModule({ expr, vars }) || answer.phase === "variables";
  const selected = [...sampled, ...(inModule ? [] : [{ ...required[0], inModule: true }])].filter(
    (_, index) => caseIndex === undefined || index === caseIndex % SAMPLING_PERIOD,
  );
  for (const form of [...required, ...selected].map((form) => ({ inModule, ...form }))) {
    for (const [mode, evaluate] of Object.entries(form.inModule ? MODULE_MODES : EXPRESSION_MODES)) {
      const actual = findUnexpectedResult(form, evaluate, vars, acceptsError);
      if (actual === undefined) continue;
      const expected = form.summaries
        ? `the error "${form.summaries.join('" or "')}" in ${answer.phase ?? "plan"}`
        : formatValue(form.expected);
      return `${form.name} in ${mode}: ${actual}\nTerraform: ${expected}`;
    }
  }
}
