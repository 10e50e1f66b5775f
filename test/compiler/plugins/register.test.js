import test from "ava";
import { everyKind, createProject } from "./project.js";

const run = ({ node }, ...flags) => node(...flags, "--import", "hcl2js/register", "main.js");

test("Node imports every kind of source, with a map to the HCL", async (t) => {
  const { stdout, stderr } = await run(createProject(t, everyKind.files), "--enable-source-maps");
  t.regex(stderr, everyKind.frame);
  t.notRegex(stderr, /Warning/);
  t.deepEqual(JSON.parse(stdout), everyKind.output);
});

test("require loads every kind of source under --require", async (t) => {
  const main = everyKind.files["app/main.js"]
    .replace('import test from "./test.tfvars.json"', 'const test = require("./test.tfvars.json")')
    .replace("./other.tf.json", "./json/other.tf.json?module")
    .replace(/import (\{.*\}) from (.*);/g, "const $1 = require($2);")
    .replace(/import (\w+) from (.*);/g, "const $1 = require($2).default;");
  const files = {
    ...everyKind.files,
    "app/main.cjs": main,
    "app/json/other.tf.json": everyKind.files["app/other.tf.json"],
  };
  const { stdout, stderr } = await createProject(t, files).node(
    "--enable-source-maps",
    "--require",
    "hcl2js/register",
    "main.cjs",
  );
  t.regex(stderr, everyKind.frame);
  t.notRegex(stderr, /Warning/);
  t.deepEqual(JSON.parse(stdout), everyKind.output);
});

test("import works under --require", async (t) => {
  const { stdout } = await createProject(t, everyKind.files).node("--require", "hcl2js/register", "main.js");
  t.deepEqual(JSON.parse(stdout), everyKind.output);
});

test("require caches a file and its module separately, and throws an HclError", async (t) => {
  const main = `
    require("hcl2js/register");
    for (const path of ["./a.tf", "./a.tf?module"]) console.log(JSON.stringify(require(path).default({}).outputs));
    console.log(require("./a.tf?module") === require("./a.tf?module"));
    try {
      require("./invalid.hcl");
    } catch (error) {
      console.log(error instanceof require("hcl2js/runtime").HclError, error.summary);
    }`;
  const { node } = createProject(t, {
    "app/main.cjs": main,
    "app/a.tf": 'output "a" { value = 1 }',
    "app/b.tf": 'output "b" { value = 2 }',
    "app/invalid.hcl": "a = nope(1)",
  });
  t.like(await node("main.cjs"), {
    stdout: '{"a":1}\n{"a":1,"b":2}\ntrue\ntrue Call to unknown function\n',
    stderr: "",
  });
});

test("an error in a source stops Node with its line", async (t) => {
  const files = { "app/main.js": 'import { b } from "./a.hcl";', "app/a.hcl": "a = 1\nb = nope(1)\n" };
  const { status, stderr } = await run(createProject(t, files));
  t.is(status, 1);
  t.regex(stderr, /Call to unknown function\s+a\.hcl:2:5\n +2 \| b = nope\(1\)/);
});

test("a dynamic import rejects with the error's fields", async (t) => {
  const main = `
    for (const path of ["./a.hcl", "./a.hcl?module"]) {
      await import(path).catch(({ name, summary, range }) => console.log(name, summary, range?.start.line));
    }`;
  const { stdout } = await run(createProject(t, { "app/main.js": main, "app/a.hcl": "\nb = nope(1)\n" }));
  t.is(stdout, "HclError Call to unknown function 2\nHclError Invalid module import undefined\n");
});

test("a file that is asked for as JSON stays JSON", async (t) => {
  const main = `
    import { createRequire } from "node:module";
    import imported from "./a.tf.json" with { type: "json" };
    console.log(JSON.stringify([imported, createRequire(import.meta.url)("./b.tf.json")]));`;
  const json = '{"locals":{}}';
  const { stdout } = await run(createProject(t, { "app/main.js": main, "app/a.tf.json": json, "app/b.tf.json": json }));
  t.is(stdout, `[${json},${json}]\n`);
});

test("imports a .tofu file, alone and as its module", async (t) => {
  const main = `
    import file from "./a.tofu";
    import module from "./a.tofu?module";
    console.log(JSON.stringify([file({}).outputs, module({}).outputs]));`;
  const files = { "app/a.tofu": 'output "a" { value = 1 }', "app/b.tf": 'output "b" { value = 2 }' };
  const { stdout, stderr } = await run(createProject(t, { "app/main.js": main, ...files }));
  t.is(stdout, '[{"a":1},{"a":1,"b":2}]\n', stderr);
});
