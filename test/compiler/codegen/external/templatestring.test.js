import test from "ava";
import { compileExpression, compileModule, HclError, isSensitive, isUnknown } from "hcl2js";
import { evaluateInBothTiers as evaluate } from "../../../support/tiers.js";
import { createTemporaryApp } from "../../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const render = (t, v = {}, options) => evaluate("templatestring(t, v)", { t, v }, options);
const workLimitError = { instanceOf: HclError, message: /"work" limit/ };

test("only a template that is not constant needs the compiler at run time", async (t) => {
  const { code } = compileModule({
    "main.tf":
      'variable "n" {}\nlocals { t = "Hi $${n}" }\noutput "o" { value = templatestring(local.t, { n = var.n }) }',
  });
  t.notRegex(code, /runtime\/templatestring/);
  t.is((await app.importCode(code)).default({ n: 1 }).outputs.o, "Hi 1");
  t.regex(compileExpression("templatestring(t, {})").code, /"hcl2js\/runtime\/templatestring"/);
});

test("a template can call neither the file functions nor the template functions", (t) => {
  for (const call of ['file("a")', 'core::fileexists("a")', 'templatefile("a", {})', "templatestring(a, {})"]) {
    t.throws(() => render(`\${${call}}`, { a: "" }), { instanceOf: HclError, message: /cannot call it/ });
    t.is(render(`\${try(${call}, "caught")}`, { a: "" }), "caught");
  }
});

test("marks pass through, and a template can add them", (t) => {
  t.true(isSensitive(render('a${sensitive("b")}')));
  t.is(evaluate('templatestring(t, { a = sensitive("b") })', { t: "${a}!" }).reveal(), "b!");
  const hidden = "[for text in [sensitive(t)] : templatestring(text, {})]";
  t.true(isSensitive(evaluate(hidden, { t: "a" })[0]));
  t.notRegex(t.throws(() => evaluate(hidden, { t: "${hunter2}" })).message, /hunter2/);
});

test("in a module, an unknown value makes the result unknown", async (t) => {
  const { code } = compileModule({
    "main.tf": `
      variable "t" {}
      resource "terraform_data" "a" {}
      output "o" { value = upper(templatestring(var.t, { id = terraform_data.a.id, n = 1 })) }`,
  });
  const { default: plan } = await app.importCode(code);
  t.is(plan({ t: "n${n}" }).outputs.o, "N1");
  for (const text of ["${id}", "a${id}", "${timestamp()}"]) t.true(isUnknown(plan({ t: text }).outputs.o));
});

test("rendering and parsing are charged to the budget of the call", (t) => {
  const limits = { work: 100_000 };
  const each = '[for text in texts : try(templatestring(text, { items = items }), "")]';
  const run = (texts, items = []) => evaluate(each, { texts, items }, { limits });
  const createArray = (createElement) => Array.from({ length: 500 }, (_, index) => createElement(index));
  t.is(run(createArray(() => "${1}")).length, 500);
  t.throws(() => run(createArray((index) => `\${${index}}`)), workLimitError);
  const nested = "%{ for a in items }%{ for b in items }x%{ endfor }%{ endfor }";
  t.throws(() => run([nested], createArray(String)), workLimitError);
});

test("the calls in a template are charged too", (t) => {
  const text = Array.from(
    { length: 20 },
    (_, start) => `\${length(setproduct(range(${start}, ${start + 100}), range(100)))}`,
  ).join("");
  t.is(render(text), "10000".repeat(20));
  t.throws(() => render(text, {}, { limits: { work: 200_000 } }), workLimitError);
});

test("the limits on a source apply, and try does not catch them", (t) => {
  const scope = { t: `\${${"(".repeat(1000)}1${")".repeat(1000)}}` };
  t.throws(() => evaluate("can(templatestring(t, {}))", scope), { instanceOf: HclError, message: /sourceDepth/ });
});

test("a limit that a sensitive template exceeds is reported without its text", (t) => {
  const text = "hunter2 %{ for a in range(1000) }%{ for b in range(1000) }x%{ endfor }%{ endfor }";
  const source = "[for secret in [sensitive(text)] : templatestring(secret, {})]";
  const error = t.throws(() => evaluate(source, { text }, { limits: { work: 50_000 } }), workLimitError);
  t.notRegex(error.message, /hunter2/);
  t.is(error.range.filename, "<expression>");
});
