import Ajv from "ajv";
import test from "ava";
import { constantFrom, oneof, sample, tuple } from "fast-check";
import { describeModule, evaluateModule, VariablesError } from "hcl2js";
import { formatBlock, formatRule } from "../../support/module-source.js";

const createFiles = (type, condition, ...lines) => ({
  "main.tf": formatBlock('variable "x"', `type = ${type}`, ...lines, formatRule("validation", condition, "Invalid.")),
});
const getSchema = (...args) => describeModule(createFiles(...args)).schema.properties.x;

for (const [type, condition, keywords] of [
  ["string", 'contains(["a", "b"], var.x)', { enum: ["a", "b"] }],
  ["string", 'var.x == "a" || "b" == var.x', { enum: ["a", "b"] }],
  ["string", 'var.x != ""', { minLength: 1 }],
  [
    "string",
    'can(regex("\\\\A[[:digit:]]\\\\s.", var.x))',
    { pattern: "^[0-9][\\u{9}-\\u{a}\\u{c}-\\u{d} ][^\\u{a}]" },
  ],
  ["string", 'length(var.x) <= 8 && can(regex("^[a-z]+$", var.x))', { maxLength: 8, pattern: "^[a-z]+$" }],
  ["number", "var.x >= -1 && 1.5 > var.x && var.x % 2 == 0", { minimum: -1, exclusiveMaximum: 1.5 }],
  ["set(string)", "length(var.x) == 2", { minItems: 2, maxItems: 2 }],
  ["map(bool)", "length(var.x) > 0", { minProperties: 1 }],
  ["list(number)", "alltrue([for n in var.x : n > 0])", { items: { type: "number", exclusiveMinimum: 0 } }],
  // No keyword is exact for these.
  ["string", "length(var.x) <= 8", {}],
  ["string", 'contains([1, "2"], var.x)', {}],
  ["string", "var.x > 1", {}],
  ["string", 'can(regex("^(a+)+$", var.x))', {}],
  ["number", "var.x > 0.10000000000000000001", {}],
  ["any", "length(var.x) > 0", {}],
  ["set(object({ a = string }))", "length(var.x) < 2", {}],
  ["object({ a = number, b = number })", "var.x.a == null || var.x.b > 0", {}],
  ["list(number)", "alltrue([for n in var.x : length(var.x) > 1])", {}],
  ["list(number)", "alltrue([for n in var.x : n > 5 if n > 0])", {}],
]) {
  test(`${type}: ${condition}`, (t) => {
    t.deepEqual(getSchema(type, condition), { ...getSchema(type, "can(var.x)"), ...keywords });
  });
}

test("a variable whose default fails validation is required by the schema", (t) => {
  const { schema } = describeModule(createFiles("string", 'var.x != ""', 'default = ""'));
  t.deepEqual([schema.required, schema.properties.x], [["x"], { type: "string", minLength: 1 }]);
});

test("a sensitive variable has no enum", (t) => {
  t.deepEqual(getSchema("string", 'var.x == "hunter2"', "sensitive = true"), { type: "string", writeOnly: true });
});

// Each condition has exact keywords. `X` is the value under test.
const DOMAINS = [
  {
    type: "string",
    defaults: ['""', '"ab"'],
    values: ["", "a", "ab", "abcd", "AB", "a\n", "a\r\n", "\r", "é", "🇫🇷", "x\u0301", "a\u00a0", "a b", "٣", "3", "ſ"],
    conditions: [
      ...['contains(["a", "é", ""], X)', 'X == "a" || X == "AB"', 'X != ""', "length(X) > 0", "X != null"],
      ...["^.$", "^a$", "\\\\s", "^\\\\d", "(?i)^[a-s]+$", "(?m)a$", "^\\\\pL+$"].map(
        (text) => `can(regex("${text}", X))`,
      ),
      ...['X == "" || can(regex("^a", X))', 'X == "a" || X == null', 'X == null || X == "3" || X == "a"'],
      'contains(["a", "3"], coalesce(X, "a"))',
      ...['length(regexall("b", X)) > 0', 'can(regex("^[a-z]*$", X)) && length(X) >= 2 && length(X) < 4'],
    ],
  },
  {
    type: "number",
    defaults: ["0", "2"],
    values: [-2, -1, 0, 0.1, 0.10000000000000002, 1, 2, 3, 1e21],
    conditions: ["X > 0.1", "X >= 0.1", "2 >= X", "X < 3", "X > -1", "contains([0.1, 2], X)", "X == 0 || X > 2"],
  },
  {
    type: "list(string)",
    defaults: ["[]", '["a"]'],
    values: [[], ["a"], ["a", "a"], ["b", "", "a"]],
    conditions: ["length(X) > 0", "length(X) <= 2", "length(X) == 2", 'alltrue([for item in X : item == "a"])'],
  },
];
const GUARDS = ["C", "X == null || (C)", "X == null ? true : (C)", "X != null ? (C) : true"];

/** Each position returns the module with `condition`, and the function that wraps a value as its variables. */
const POSITIONS = [
  (type, defaultValue, condition) => [
    createFiles(type, condition.replaceAll("X", "var.x"), `default = ${defaultValue}`),
    (x) => ({ x }),
  ],
  (type, defaultValue, condition) => [
    createFiles(
      `map(object({ a = optional(${type}${defaultValue === "null" ? "" : `, ${defaultValue}`}) }))`,
      `alltrue([for key, entry in var.x : ${condition.replaceAll("X", "entry.a")}])`,
    ),
    (a) => ({ x: { key: { a } } }),
  ],
  (type, defaultValue, condition) => [
    createFiles(
      `list(list(object({ a = optional(${type}, ${defaultValue}) })))`,
      `alltrue(flatten([for row in var.x : [for cell in row : ${condition.replaceAll("X", "cell.a")}]]))`,
    ),
    (a) => ({ x: [[], [{ a }]] }),
  ],
];

function isAccepted(files, variables) {
  try {
    return !!evaluateModule(files, variables);
  } catch (error) {
    if (error instanceof VariablesError) return false;
    throw error;
  }
}

test("Ajv and the module accept the same values", async (t) => {
  const ajv = new Ajv({ allowUnionTypes: true });
  const cases = DOMAINS.map(({ type, defaults, values, conditions }) => {
    const conjunct = tuple(constantFrom(...GUARDS), constantFrom(...conditions)).map(([guard, condition]) =>
      guard.replace("C", () => condition),
    );
    const conjunction = tuple(conjunct, conjunct).map(([left, right]) => `(${left}) && (${right})`);
    return tuple(constantFrom(...POSITIONS), constantFrom("null", ...defaults), oneof(conjunct, conjunction)).map(
      ([createPosition, defaultValue, condition]) => [
        ...createPosition(type, defaultValue, condition),
        [...values, undefined, ...(defaultValue === "null" ? [null] : [])],
      ],
    );
  });
  const results = new Set();
  for (const [files, wrapValue, values] of await sample(oneof(cases[0], ...cases), { seed: 14, numRuns: 200 })) {
    const validate = ajv.compile(describeModule(files).schema);
    for (const json of values.map((value) => JSON.stringify(wrapValue(value)))) {
      const expected = isAccepted(files, JSON.parse(json));
      results.add(expected);
      t.is(validate(JSON.parse(json)), expected, `${json}\n${files["main.tf"]}`);
    }
  }
  t.is(results.size, 2);
});
