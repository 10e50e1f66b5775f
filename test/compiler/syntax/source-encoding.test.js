import test from "ava";
import { evaluateModule } from "hcl2js";
import { decodeSource } from "../../../dist/compiler/config/index.js";
import { defaultLimits } from "../../../dist/runtime/support/limit-options.js";

const encodeLatin1 = (text) => Buffer.from(text, "latin1");

test("bytes that are not UTF-8 are accepted in every kind of comment", (t) => {
  const files = {
    "main.tf": encodeLatin1('# café\nlocals { a = "${1 /* é*/}" } // é "ÿ\n/* é\n*/ locals { b = "#" } # é'),
    "more.tf.json": encodeLatin1('{ "//": "café", "locals": { "c": 3 } }'),
  };
  t.deepEqual(evaluateModule(files).locals, { a: 1, b: "#", c: 3 });
});

test("an encoded U+FFFD is valid, also in a file with an invalid comment", (t) => {
  const bytes = Buffer.concat([Buffer.from('\ufefflocals { a = "\ufffd" }'), encodeLatin1(" # é\n")]);
  t.deepEqual(evaluateModule({ "main.tf": bytes }).locals, { a: "\ufffd" });
});

for (const [filename, text, line, column] of [
  ["string.tf", '# é\na = "# café"', 2, 11],
  ["heredoc.tf", "a = <<END\n# café\nEND\n", 2, 6],
  ["name.tfvars", "café = 1", 1, 4],
  ["value.tf.json", '{ "//": "é", "a": "é" }', 1, 20],
  ["comment.tftpl", "${1 /* é */}", 1, 8],
]) {
  test(`the invalid byte in ${filename} is an error at its position`, (t) => {
    const error = t.throws(() => decodeSource(encodeLatin1(text), filename, defaultLimits));
    t.like(error, { summary: "Invalid character encoding", range: { filename, start: { line, column } } });
  });
}

test("a file with CR line endings is an error, and is not read as one comment", (t) => {
  const error = t.throws(() => evaluateModule({ "main.tf": "# comment\rlocals { a = 1 }\r" }));
  t.regex(error.detail, /CR line endings/);
  t.deepEqual(evaluateModule({ "main.tf": "# comment\rlocals { a = 1 }\nlocals { b = 2 }" }).locals, { b: 2 });
});
