import { execFileSync } from "node:child_process";
import test from "ava";
import { evaluate, HclError } from "hcl2js";

const getDecodeError = (t, call, text) => t.throws(() => evaluate(call, { text }), { instanceOf: HclError });

for (const [call, text] of [
  ["jsondecode(text)", '{"a":"SECRET",b}'],
  ["jsondecode(text)", '{"a":SECRET}'],
  ["jsondecode(text)", "password=SECRET"],
  ["yamldecode(text)", "a: SECRET\n b: c"],
  ["yamldecode(text)", "!!binary |\n  SECRET\n  ?"],
  ["yamldecode(text)", 'a: "SECRET'],
  ["csvdecode(text)", "a,b\nSECRET"],
  ["base64decode(text)", "SECRET!"],
  ['textdecodebase64(text, "UTF-8")', "SECRET!"],
  ['rsadecrypt("AAAA", text)', "-----BEGIN RSA PRIVATE KEY-----\nSECRETAA\n-----END RSA PRIVATE KEY-----"],
  ['rsadecrypt(text, "")', "SECRET!"],
]) {
  test(`${call} does not quote ${JSON.stringify(text)}`, (t) => {
    t.notRegex(getDecodeError(t, call, text).message, /SECRET/);
  });
}

test("jsondecode reports the position of the syntax error", (t) => {
  for (const [text, expected] of [
    ["", "end of input on line 1, column 1"],
    ['{"a": [1, {}, []],\n "b\\n": tru}', "token on line 2, column 9"],
    ["[1,]", "token on line 1, column 4"],
    ['{"a" 1}', "token on line 1, column 6"],
    ['{"a":1,}', "token on line 1, column 8"],
    ['["a\\x"]', "token on line 1, column 4"],
    ['["a', "end of input on line 1, column 4"],
    ["[1}", "token on line 1, column 3"],
    ["1, 2", "token on line 1, column 2"],
  ]) {
    const { detail } = getDecodeError(t, "jsondecode(text)", text);
    t.is(detail, `jsondecode failed: the "str" argument is not valid JSON: unexpected ${expected}.`);
  }
});

test("yamldecode prints nothing under the yaml package's debug variables, and leaves them set", (t) => {
  const script = `import { evaluate } from "hcl2js";
    console.log(evaluate("length(yamldecode(text))", { text: "a: SECRET" }) + process.env.LOG_TOKENS);`;
  const env = { ...process.env, LOG_TOKENS: "on", LOG_STREAM: "on" };
  t.is(execFileSync(process.execPath, ["--input-type=module", "-e", script], { env, encoding: "utf8" }), "1on\n");
});

test("JSON keys and YAML anchors are subject to the longKeys limit", (t) => {
  const names = Array.from({ length: 101 }, (_, index) => `${index}`.padStart(17_000, "k"));
  for (const [call, text] of [
    ["jsondecode(text)", `{${names.map((name) => `"${name}" : 1`)}}`],
    ["yamldecode(text)", names.map((name) => `- &${name} 1`).join("\n")],
  ]) {
    t.regex(getDecodeError(t, call, text).detail, /longKeys/);
  }
  t.is(evaluate("length(jsondecode(text))", { text: JSON.stringify(names) }), 101);
});
