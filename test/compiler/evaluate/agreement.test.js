// The evaluator and generated code implement control flow separately, and must agree on every expression.
import test from "ava";
import { HclError } from "hcl2js";
import { ALL_FUNCTIONS } from "../../../dist/compiler/builtins/all-groups.js";
import { instantiateProgram } from "../../../dist/compiler/js/module.js";
import { defineEntryPoint, parseTypesOption } from "../../../dist/compiler/frontends/expression.js";
import { variable } from "../../../dist/compiler/js/builders.js";
import { Context } from "../../../dist/compiler/codegen/core/context.js";
import { lowerUnit } from "../../../dist/compiler/codegen/core/entry-point.js";
import { lowerValue } from "../../../dist/compiler/codegen/expressions/expression.js";
import { boxOperand } from "../../../dist/compiler/codegen/core/operand.js";
import { createScopeEnvironment } from "../../../dist/compiler/frontends/scope-environment.js";
import { InputTypeError } from "../../../dist/runtime/host/input-error.js";
import { defaultLimits } from "../../../dist/runtime/support/limit-options.js";
import { numberToString } from "../../../dist/runtime/numbers/index.js";
import { getEntries, isNull, getElements, getKind, getType } from "../../../dist/runtime/values/values.js";
import { Marked, Unknown } from "../../../dist/runtime/values/model.js";
import { generateExpression } from "../../differential/expressions.js";
import { Random } from "../../differential/random.js";
import { renderCase } from "../../differential/tree.js";
import { callsExternalFunction, interpret, parseText } from "../../support/evaluator.js";
import { createExpressionInputs } from "../../support/recorded-cases.js";

const SEED = 1;
const CASE_COUNT = 1000;

/** Runs `text` as generated code with no validation pass, and returns the value with its types and marks. */
function runGeneratedCode(text, vars) {
  const { scope, options } = createExpressionInputs(vars);
  const node = parseText(text);
  const program = lowerUnit({ limits: defaultLimits, builtIns: ALL_FUNCTIONS }, (unit) => {
    const parameter = variable("scope");
    const context = new Context(unit, {
      ...createScopeEnvironment(parameter, parseTypesOption(unit, options)),
      isPlan: true,
    });
    const { name } = defineEntryPoint(context, "run", node, parameter, () =>
      boxOperand(unit, lowerValue(node, context)),
    );
    return { unit, exports: new Map([["default", name]]), files: [] };
  });
  return instantiateProgram(program).default(scope);
}

/** Describes all that an expression can observe of `value`, independently of its representation. */
function describeValue(value) {
  if (value instanceof Marked) return { marks: value.marks, value: describeValue(value.value) };
  const kind = getKind(value);
  if (value instanceof Unknown) return { unknown: getType(value) };
  if (isNull(value)) return { null: getType(value) };
  if (kind === "number") return { number: numberToString(value) };
  if (typeof value !== "object") return value;
  const entries = Object.entries(kind === "map" || kind === "object" ? getEntries(value) : getElements(value));
  return {
    type: getType(value),
    children: new Map(
      entries.toSorted(([a], [b]) => (a < b ? -1 : 1)).map(([key, child]) => [key, describeValue(child)]),
    ),
  };
}

function generateCase(random) {
  const { expr, vars } = renderCase(generateExpression(random));
  // The scope of an expression has no sensitive variables.
  const text = expr.replace(/\bvar\.(\w+)/g, (match, name) =>
    vars[name]?.isSensitive ? `sensitive(${match})` : match,
  );
  const entries = Object.entries(vars).map(([name, { type, value }]) => [name, { type, value }]);
  return { text, vars: Object.fromEntries(entries) };
}

/** Returns the result of `run`, or the instance of `errorClass` that it throws. */
function catchError(errorClass, run) {
  try {
    return run();
  } catch (error) {
    if (error instanceof errorClass) return error;
    throw error;
  }
}

test("the evaluator and generated code agree on values, types, marks and errors", (t) => {
  const random = new Random(SEED);
  const errorCounts = { total: 0, otherSummary: 0 };
  for (let index = 0; index < CASE_COUNT; index++) {
    const { text, vars } = generateCase(random);
    if (callsExternalFunction(text)) continue;
    const result = catchError(InputTypeError, () => interpret(text, { vars, isPlan: true }));
    // Generated code converts only the input that it reads.
    if (result instanceof InputTypeError) continue;
    const summaries = result.diagnostics.map(({ summary }) => summary);
    const generated = catchError(HclError, () => runGeneratedCode(text, vars));
    const message = `${text}\nwith ${JSON.stringify(vars)}`;
    if (!(generated instanceof HclError)) {
      t.deepEqual(summaries, [], message);
      t.deepEqual(describeValue(result.value), describeValue(generated), message);
      continue;
    }
    t.not(summaries.length, 0, message);
    // In Terraform and in the evaluator, this error replaces all others in its conditional.
    if (summaries.includes("Inconsistent conditional result types")) continue;
    errorCounts.total++;
    if (!summaries.includes(generated.summary)) errorCounts.otherSummary++;
  }
  // Generated code can reject a null operand before it evaluates a later one, whose error Terraform reports instead.
  t.true(errorCounts.otherSummary < 0.03 * errorCounts.total, JSON.stringify(errorCounts));
  t.log(errorCounts);
});
