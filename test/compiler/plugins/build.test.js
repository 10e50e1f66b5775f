import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { bundlers } from "./drivers.js";
import { checkout, everyKind, createProject } from "./project.js";

const broken = {
  "app/main.js": 'import network from "./net/main.tf?module";\nconsole.log(network);\n',
  "app/net/main.tf": "",
  "app/net/outputs.tf": 'output "x" {\n  value = ["é", local.nope]\n}\n',
};

const checkLocation = (t, { loc, frame }, file) => {
  t.like(loc, { file, line: 2, column: 16 });
  t.regex(frame, /2 \| {3}value = \["é", local\.nope\]\n.*\^{10}/);
};
const checkMessage = (t, { message }) => {
  t.regex(message, /outputs\.tf:2:17\n.*local\.nope/);
  t.notRegex(message, /\bat .*\.js:\d+/);
};
const errorChecks = {
  vite: (t, { errors }, file) => checkLocation(t, errors[0], file),
  rollup: checkLocation,
  esbuild: (t, { errors }) =>
    t.like(errors[0].location, {
      file: "net/outputs.tf",
      line: 2,
      column: 17,
      lineText: '  value = ["é", local.nope]',
    }),
  webpack: checkMessage,
  rspack: checkMessage,
};

for (const [name, { build }] of Object.entries(bundlers)) {
  test.serial(`${name} bundles every kind of source, with a map to the HCL`, async (t) => {
    const { app, node } = createProject(t, everyKind.files);
    await build(app);
    const { stdout, stderr } = await node("--enable-source-maps", "out/main.js");
    t.regex(stderr, everyKind.frame);
    t.deepEqual(JSON.parse(stdout), everyKind.output);
  });

  test.serial(`${name} shows an error at its line in a sibling file`, async (t) => {
    const { app, path } = createProject(t, broken);
    const error = await t.throwsAsync(build(app), { message: /undeclared local/ });
    errorChecks[name](t, error, path("app/net/outputs.tf"));
  });

  test.serial(`${name} reports every error of a source`, async (t) => {
    const { app } = createProject(t, { ...broken, "app/net/main.tf": 'output "y" { value = var.nope }\n' });
    await t.throwsAsync(build(app), { message: /main\.tf:1:2\d.*outputs\.tf:2:17/s });
  });

  test.serial(`${name} takes the import attribute that nodenext requires of a .tfvars.json file`, async (t) => {
    const main = 'import values from "./a.tfvars.json" with { type: "json" };\nconsole.log(values.zones[0]);\n';
    const { app, node } = createProject(t, {
      "app/main.js": main,
      "app/typed.ts": `${main}// @ts-expect-error The declaration has a tuple, where JSON has an array.\nvalues.zones[1];\n`,
      "app/a.tfvars.json": '{ "zones": ["c"] }',
    });
    await build(app, { declarations: true });
    t.like(await node("out/main.js"), { stdout: "c\n" });
    const tsc = [join(checkout, "node_modules/@typescript/native/bin/tsc"), "--strict", "--noEmit"];
    const result = await node(...tsc, "--allowArbitraryExtensions", "--module", "nodenext", "typed.ts");
    t.like(result, { stdout: "", status: 0 });
  });
}

for (const name of ["vite", "webpack", "rspack"]) {
  test.serial(`${name} still returns the text for ?raw`, async (t) => {
    const { app, node } = createProject(t, {
      "app/main.js": 'import text from "./a.tf?raw";\nconsole.log(text);\n',
      "app/a.tf": "not { HCL",
    });
    await bundlers[name].build(app);
    t.like(await node("out/main.js"), { stdout: "not { HCL\n" });
  });
}

test.serial("vite still returns the URL for ?url", async (t) => {
  const { app, node } = createProject(t, {
    "app/main.js": 'import url from "./a.tf?url";\nconsole.log(await (await fetch(url)).text());\n',
    "app/a.tf": "not { HCL",
  });
  await bundlers.vite.build(app);
  t.like(await node("out/main.js"), { stdout: "not { HCL\n" });
});

for (const name of ["webpack", "rspack"]) {
  test.serial(`${name} still copies a file that new URL names`, async (t) => {
    const { app, path } = createProject(t, {
      "app/main.js": 'console.log(new URL("./a.tf", import.meta.url));\n',
      "app/a.tf": "not { HCL",
    });
    await bundlers[name].build(app);
    const copy = readdirSync(path("app/out")).find((file) => file.endsWith(".tf"));
    t.is(readFileSync(path(`app/out/${copy}`), "utf8"), "not { HCL");
  });
}

for (const name of ["vite", "esbuild", "rspack"]) {
  test.serial(`${name} bundles the compiler itself for a browser, with no configuration`, async (t) => {
    const { app, node } = createProject(t, {
      "app/main.js": 'import { compileExpression } from "hcl2js";\nconsole.log(compileExpression("a").map.version);\n',
    });
    await bundlers[name].build(app);
    t.like(await node("out/main.js"), { stdout: "3\n" });
  });
}

test.serial("rollup reports the warnings of a source, and none for the runtime", async (t) => {
  const [{ rollup }, { nodeResolve }] = [await import("rollup"), await import("@rollup/plugin-node-resolve")];
  const { path } = createProject(t, {
    ...everyKind.files,
    "app/lone.tf": 'resource "aws_vpc" "x" { cidr_blok = "10.0.0.0/16" }\n',
    "app/roles.hcl": 'by_role = format("%v", pow(a / b, c))\nrendered = templatestring(text, {})\n',
  });
  const warnings = [];
  const plugins = [nodeResolve(), (await import("hcl2js/rollup")).default()];
  const bundle = await rollup({ input: path("app/main.js"), plugins, onwarn: ({ message }) => warnings.push(message) });
  await bundle.close();
  t.is(warnings.length, 1, warnings.join("\n"));
  t.regex(warnings[0], /lone\.tf:1:26/);
});
