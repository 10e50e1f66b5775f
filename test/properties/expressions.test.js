// Properties of random expressions and arbitrary strings. These tests do not run Terraform.
import test from "ava";
import {
  assert,
  constantFrom,
  integer,
  noBias,
  noShrink,
  oneof,
  pre,
  property as forAll,
  string,
  stringMatching,
  toStringMethod,
} from "fast-check";
import { compileExpression, compileModule, HclError } from "hcl2js";
import ts from "typescript";
import { createModuleFiles } from "../differential/compare.js";
import { formatLiteral } from "../differential/data.js";
import { generateExpression, generateStyle } from "../differential/expressions.js";
import { Random } from "../differential/random.js";
import { renderCase } from "../differential/tree.js";
import { createExpressionInputs, toRecordedValue } from "../support/recorded-cases.js";
import { createTemporaryApp } from "../support/temporary-app.js";
import { evaluateCompiled } from "../support/tiers.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const getRunOptions = (numRuns) => ({ seed: 1, numRuns });

/** Generates expressions whose data has one of `forms`, and is neither unknown nor sensitive. */
function expressionTrees(...forms) {
  return noShrink(noBias(integer())).map((seed) => {
    const random = new Random(seed);
    const tree = generateExpression(random, { ...generateStyle(random), forms, unknownRate: 0, sensitiveRate: 0 });
    return { ...tree, [toStringMethod]: () => JSON.stringify(renderCase(tree)) };
  });
}

function evaluateWithVariables(expr, vars) {
  const { scope, options } = createExpressionInputs(vars);
  return evaluateCompiled(expr, scope, options);
}

function tryEvaluate(run) {
  try {
    return run();
  } catch (error) {
    if (error instanceof HclError) return "failed";
    throw error;
  }
}

/**
 * Returns the value, then the type and exact digits. `try` hides the errors of Terraform's validation pass, which sees
 * a literal's value, a typed variable's type, and nothing of an untyped variable.
 */
function evaluateCase({ expr, vars }) {
  const forms = [`[${expr}]`, `[for item in [${expr}] : [type(item), try(jsonencode(item), null)]]`];
  return forms.map((form) => toRecordedValue(evaluateWithVariables(`try(${form}, "failed")`, vars)));
}

/** Input that violates its type constraint is an error that `try` does not catch. */
const satisfiesTypes = (vars) =>
  tryEvaluate(() => evaluateWithVariables(`[${Object.keys(vars).map((name) => `var.${name}`)}]`, vars)) !== "failed";

async function assertEquivalentForms(t, arbitrary, ...formatters) {
  const property = forAll(arbitrary, (tree) => {
    pre(satisfiesTypes(renderCase(tree).vars));
    const expected = evaluateCase(renderCase(tree));
    for (const format of formatters)
      t.deepEqual(evaluateCase(renderCase(tree, format)), expected, renderCase(tree, format).expr);
  });
  await assert(property, getRunOptions(120));
}

test("a literal is equivalent to untyped input", async (t) => {
  await assertEquivalentForms(t, expressionTrees("untyped"), ({ value }) => formatLiteral(value));
});

test("typed input is equivalent to a converted literal or converted untyped input", async (t) => {
  // `convert` applies no defaults.
  const formatConversion = (text, type) => (type.includes("optional") ? undefined : `convert(${text}, ${type})`);
  await assertEquivalentForms(
    t,
    expressionTrees("typed"),
    ({ value, type }) => formatConversion(formatLiteral(value), type),
    ({ value, type }, reference) => formatConversion(reference({ value }), type),
  );
});

test("fused, hoisted and specialized code is equivalent to the generic path", async (t) => {
  await assertEquivalentForms(
    t,
    expressionTrees("typed", "typed", "untyped"),
    (data, reference) => `nonsensitive(sensitive(${reference(data)}))`,
  );
});

function deepFreeze(value) {
  if (typeof value === "object" && value !== null) Object.values(value).forEach(deepFreeze);
  return Object.freeze(value);
}

function deepMutate(value) {
  if (typeof value !== "object" || value === null) return;
  for (const key of Object.keys(value)) {
    deepMutate(value[key]);
    Object.defineProperty(value, key, { value: "mutated" });
  }
  value[Array.isArray(value) ? value.length : "added"] = "mutated";
}

/** Calls `check` with a compiled expression, and the module around it, as functions of the variables. */
async function forEachCompiledFunction(check) {
  const property = forAll(expressionTrees("typed", "untyped", "literal"), async (tree) => {
    const { expr, vars } = renderCase(tree);
    const { scope, options } = createExpressionInputs(vars);
    const programs = tryEvaluate(() => [
      compileExpression(expr, options).code,
      compileModule(createModuleFiles(expr, vars)).code,
    ]);
    pre(programs !== "failed");
    const [expression, module] = await Promise.all(programs.map(app.importCode));
    for (const run of [(values) => expression.default({ var: values }), (values) => module.default(values).locals])
      check(
        (values) => tryEvaluate(() => run(values)),
        () => structuredClone(scope.var),
      );
  });
  await assert(property, getRunOptions(60));
}

test("a call does not mutate its input, and accepts frozen input", (t) =>
  forEachCompiledFunction((run, cloneInput) => {
    const input = cloneInput();
    t.deepEqual(run(deepFreeze(cloneInput())), run(input));
    t.deepEqual(input, cloneInput());
  }));

test("mutating a result does not affect a later call", (t) =>
  forEachCompiledFunction((run, cloneInput) => {
    const first = run(cloneInput());
    const expected = structuredClone(first);
    deepMutate(first);
    t.deepEqual(run(cloneInput()), expected);
  }));

const SPECIAL_SEQUENCES = [
  '"',
  "'",
  "`",
  "\\",
  "${",
  "%{",
  "}",
  "*/",
  "/*",
  "//",
  "\n",
  "\r",
  "\u2028",
  "\0",
  "</script>",
  ";",
];
const SPECIAL_NAMES = [
  "__proto__",
  "constructor",
  "undefined",
  "arguments",
  "eval",
  "default",
  "class",
  "Object",
  "Array",
];
const strings = string({
  unit: oneof(
    constantFrom(...SPECIAL_SEQUENCES, ...SPECIAL_NAMES, "escaped()", "//# sourceMappingURL=x"),
    string({ unit: "grapheme", maxLength: 1 }),
  ),
  maxLength: 6,
}).map((text) => text.normalize());
const names = oneof(
  constantFrom(...SPECIAL_NAMES, "scope", "await", "yield", "NaN"),
  stringMatching(/^_?[a-cé名][a-c0-9é名_-]{0,4}$/),
);

/** Asserts that `declaration` parses, and returns its node kinds, with string literals counted as identifiers. */
function getSyntaxKinds(t, declaration) {
  const file = ts.createSourceFile("generated.d.ts", declaration, ts.ScriptTarget.Latest);
  t.deepEqual(
    file.parseDiagnostics.map(({ messageText }) => messageText),
    [],
    declaration,
  );
  const kinds = [];
  const visit = (node) =>
    void (kinds.push(ts.isStringLiteral(node) ? ts.SyntaxKind.Identifier : node.kind), ts.forEachChild(node, visit));
  visit(file);
  return kinds;
}

/** Compiles with random strings and names, and asserts that the declarations keep the baseline's syntax tree. */
async function assertStringsAreEscaped(t, compile, check) {
  const baselineKinds = getSyntaxKinds(t, compile("text", "name").declaration);
  const property = forAll(strings, names, async (text, name) => {
    const { code, map, declaration, filename, source } = compile(text, name);
    t.deepEqual(getSyntaxKinds(t, declaration), baselineKinds, declaration);
    t.notRegex(code, /^\s*\/\/#/m);
    t.is(JSON.parse(JSON.stringify(map)).sourcesContent[0], source);
    check((await app.importCode(code)).default, text, name, filename);
  });
  await assert(property, getRunOptions(60));
}

test("arbitrary strings are escaped in a compiled expression", (t) => {
  function compile(text, name) {
    const quoted = formatLiteral(text);
    const source = `[${quoted}, "\${var.${name}}${quoted.slice(1)}, { ${quoted} = var.${name} }, [for ${name} in var.list : ${name}[${quoted}]]]`;
    const options = { filename: `${text}.hcl`, types: { var: `object({ ${name} = string, list = any })` } };
    return { ...compileExpression(source, options), ...options, source };
  }
  return assertStringsAreEscaped(t, compile, (run, text, name, filename) => {
    const result = run({ var: { [name]: "<", list: [{ [text]: 1 }] } });
    t.deepEqual(result, [text, `<${text}`.normalize(), { [text]: "<" }, [1]]);
    const error = t.throws(() => run({ var: { [name]: "", list: [{}] } }), { instanceOf: HclError });
    t.is(error.range.filename, filename);
  });
});

test("arbitrary strings are escaped in a compiled module", (t) => {
  function compile(text, name) {
    const quoted = formatLiteral(text);
    const filename = `a${text.replace(/[/\\]/g, "")}.tf`;
    const source = `
      variable "${name}" {
        type        = string
        description = ${quoted}
        default     = ${quoted}
        validation {
          condition     = var.${name} != "rejected"
          error_message = "Rejected ${quoted.slice(1, -1)}."
        }
      }
      resource "terraform_data" "${name}" {
        for_each = { ${quoted} = 1 }
        input    = each.key
      }
      output "${name}" {
        description = ${quoted}
        value       = { ${quoted} = var.${name} }
      }`;
    return { ...compileModule({ [filename]: source }), filename, source };
  }
  return assertStringsAreEscaped(t, compile, (run, text, name, filename) => {
    const { outputs, resources } = run({});
    t.deepEqual(outputs, { [name]: { [text]: text } });
    t.deepEqual(Object.values(resources), [{ input: text }]);
    const error = t.throws(() => run({ [name]: "rejected" }), { instanceOf: HclError });
    t.true(error.message.includes(`Rejected ${text}.`.normalize()));
    t.is(error.range.filename, filename);
  });
});
