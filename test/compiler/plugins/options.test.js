import { readdirSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import test from "ava";
import { bundlers } from "./drivers.js";
import { checkout, everyKind, createProject } from "./project.js";

const { build } = bundlers.esbuild;
const printing = (specifier, call) => `import source from "${specifier}";\nconsole.log(JSON.stringify(${call}));\n`;

test("root and include say which files are embedded", async (t) => {
  const { top, app, node } = createProject(t, {
    "app/main.js": printing("./main.tf", 'source({ name: "b" }).outputs'),
    "app/main.tf":
      'variable "name" {}\noutput "text" {\n  value = file("${path.module}/../texts/${var.name}.txt")\n}\n',
    "texts/b.txt": "from b",
  });
  await build(app, { root: top, include: ["texts/*.txt"] });
  t.like(await node("out/main.js"), { stdout: '{"text":"from b"}\n' });
});

test("targets leaves the other values out", async (t) => {
  const { app, node } = createProject(t, {
    "app/main.js": printing("./main.tf", "source({}).outputs"),
    "app/main.tf": 'output "a" {\n  value = 1\n}\noutput "b" {\n  value = 2\n}\n',
  });
  await build(app, { targets: ["output.b"] });
  t.like(await node("out/main.js"), { stdout: '{"b":2}\n' });
});

test("limits reach the compiler", async (t) => {
  const { app } = createProject(t, { "app/main.js": printing("./a.tfvars", "source"), "app/a.tfvars": "a = [[[1]]]" });
  await t.throwsAsync(build(app, { limits: { sourceDepth: 2 } }), { message: /"sourceDepth" limit of 2/ });
});

for (const [name, bundler] of Object.entries(bundlers)) {
  test.serial(`${name} finds a host function from the current directory`, async (t) => {
    const { app, path, node } = createProject(t, {
      "app/main.js": printing("./deep/a.tftpl", 'source({ word: "ab" })'),
      "app/deep/a.tftpl": "<${twice(word)}>",
      "app/twice.js": "export default (text) => text + text;",
    });
    const from = `./${relative(process.cwd(), path("app/twice.js"))}`;
    const twice = { parameters: [{ name: "text", type: "string" }], returns: "string", import: { from } };
    await bundler.build(app, { functions: { twice } });
    t.like(await node("out/main.js"), { stdout: '"<abab>"\n' });
  });
}

test("declarations type the imports themselves, and are written only when they change", async (t) => {
  const { app, path, write, node } = createProject(t, {
    ...everyKind.files,
    "app/net/main.tf": 'output "names" {\n  value = var.names\n}\n',
    "app/net/variables.tf": 'variable "names" {\n  type = list(string)\n}\n',
    "app/main.js": `${everyKind.files["app/main.js"]}\nexport { default } from "./net/main.tf?module";`,
    "app/typed.ts": `
      import net from "./net/main.tf?module";
      import greeting from "./greeting.tftpl";
      import test from "./test.tfvars.json";
      export const names: readonly string[] | null = net({ names: [greeting({ name: test.zones[0] })] }).outputs.names;
      // @ts-expect-error
      net({ names: {} });
      // @ts-expect-error
      net({ names: [] }).outputs.other;`,
  });
  const tsc = [
    join(checkout, "node_modules/@typescript/native/bin/tsc"),
    "--strict",
    "--noEmit",
    "--allowArbitraryExtensions",
  ];
  const identity = () => statSync(path("app/net/main.d.tf?module.ts")).ino;

  await build(app);
  t.deepEqual(readdirSync(path("app/net")), ["main.tf", "variables.tf"]);
  await build(app, { declarations: true });
  t.like(await node(...tsc, "typed.ts"), { stdout: "", status: 0 });

  const first = identity();
  await build(app, { declarations: true });
  t.is(identity(), first);
  write("app/net/variables.tf", 'variable "names" {\n  type = map(string)\n}\n');
  await build(app, { declarations: true });
  t.not(identity(), first);
});

test("an error in a file of values does not quote its line", async (t) => {
  const { app } = createProject(t, {
    "app/main.js": printing("./a.tfvars", "source"),
    "app/a.tfvars": 'key = "hunter2" +',
  });
  const { errors } = await t.throwsAsync(build(app));
  t.like(errors[0].location, { file: "a.tfvars", line: 1, lineText: "" });
  t.notRegex(errors[0].text + errors[0].detail.message, /hunter2/);
});
