import test from "ava";
import { compileExpression, compileModule, evaluate, evaluateModule } from "hcl2js";

const createArray = (length, createElement) => Array.from({ length }, (_, index) => createElement(index));
const codeSizeError = { message: /"codeSize" limit/ };
const smallLimit = { limits: { codeSize: 1000 } };

test("100,000 chained locals exceed the default limit", (t) => {
  const locals = createArray(100_000, (index) => `l${index + 1} = local.l${index} + 1\n`).join("");
  t.throws(() => compileModule({ "main.tf": `variable "n" {}\nlocals {\nl0 = var.n\n${locals}}\n` }), codeSizeError);
});

test("a tuple with a reference is charged for each element", (t) => {
  const text = `[n, ${createArray(3000, Number)}]`;
  t.throws(() => evaluate(text, { n: 1 }, smallLimit), codeSizeError);
  t.is(evaluate(text, { n: 1 }).length, 3001);
});

test("a large literal counts as one node, and each call returns a new copy", (t) => {
  const rows = createArray(3000, (index) => ({ id: -index - 0.5, tags: ["</script>", null, true], ["__proto__"]: 1 }));
  const text = JSON.stringify(rows);
  evaluate(text, {}, smallLimit)[0].tags.length = 0;
  t.deepEqual(evaluate(text, {}, smallLimit), rows);
  t.false(compileExpression(text).code.includes("</script>"));
});

test("a large literal keeps numbers that JSON cannot represent", (t) => {
  const padding = createArray(3000, Number);
  t.is(evaluate(`[12345678901234567890, ${padding}]`)[0], evaluate("12345678901234567890"));
  t.is(evaluate(`[-0, ${padding}]`)[0], evaluate("-0"));
});

test("a loop variable may be named JSON", (t) => {
  t.deepEqual(evaluate(`[for JSON in indexes : [${createArray(3000, Number)}][JSON]]`, { indexes: [7] }), [7]);
});

test("JSON sources are limited by their number of nodes", (t) => {
  const files = { "main.tf.json": JSON.stringify({ locals: { numbers: createArray(100, Number) } }) };
  t.is(evaluateModule(files).locals.numbers[99], 99);
  t.throws(() => evaluateModule(files, {}, {}, { limits: { sourceNodes: 100 } }), { message: /"sourceNodes" limit/ });
});
