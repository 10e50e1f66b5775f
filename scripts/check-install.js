// Installs the package as users do, from a tarball and from a git URL, and runs the main job in each way.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const checkout = join(import.meta.dirname, "..");
const { devDependencies } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
const tools = ["esbuild", "@typescript/native"].map((name) => `${name}@${devDependencies[name]}`);

const app = (specifier) => `
import { subnets } from "${specifier}";
const networks = { a: { subnets: { x: { cidr: "10.0.1.0/24" }, y: { cidr: "10.0.2.0/24" } } } };
console.log(JSON.stringify(subnets({ var: { networks } })));
`;
const expected = [
  { key: "a.x", cidr: "10.0.1.0/24" },
  { key: "a.y", cidr: "10.0.2.0/24" },
];

const files = {
  "package.json": '{ "type": "module", "private": true }',
  "networks.hcl": `
variable "networks" {
  type = map(object({ subnets = map(object({ cidr = string })) }))
}

subnets = flatten([
  for name, network in var.networks : [
    for key, subnet in network.subnets : { key = "\${name}.\${key}", cidr = subnet.cidr }
  ]
])
`,
  "built.js": app("./networks.js"),
  "direct.js": app("./networks.hcl"),
  "required.cjs": app("./networks.hcl").replace(/import (.*) from (.*);/, "const $1 = require($2);"),
  "compiler.js": 'import { evaluate } from "hcl2js";\nconsole.log(evaluate("0.1 + 0.2"));\n',
  "lazy.js": 'import { evaluate } from "hcl2js/lazy";\nconsole.log(await evaluate(`yamldecode("[7]")[0]`));\n',
  "bundle.js": `
import { build } from "esbuild";
import hcl2js from "hcl2js/esbuild";
const plugins = [hcl2js({ declarations: true })];
await build({ entryPoints: ["direct.js", "compiler.js"], bundle: true, format: "esm", outdir: "out", plugins });
`,
  "typed.ts": `${app("./networks.hcl")}
import { compileExpression, compileModule, HclError, parse } from "hcl2js";
import hcl2js from "hcl2js/esbuild";
import { isUnknown } from "hcl2js/runtime";
const code: string = compileExpression("1").code + compileModule({}).map.mappings + hcl2js({ root: "." }).name;
console.log(code, parse, isUnknown(1), HclError);
// @ts-expect-error The plugin's declarations know that networks is a map.
subnets({ var: { networks: 1 } });
// @ts-expect-error The package's declarations know that the source is text.
compileExpression(1);
`,
};

// Under `npm run`, the path leads to the checkout's own tools, which a user does not have.
const env = { ...process.env, PATH: process.env.PATH.replaceAll(join(checkout, "node_modules", ".bin"), "") };

function runIn(cwd, command, ...args) {
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

function check(directory, source) {
  const run = (...command) => runIn(directory, ...command);
  mkdirSync(directory);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(directory, name), text);
  run("npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source, ...tools);

  run("npx", "--no", "hcl2js", "build", "networks.hcl", "-o", "networks.js");
  assert.deepEqual(JSON.parse(run("node", "built.js")), expected);
  assert.deepEqual(JSON.parse(run("node", "--import", "hcl2js/register", "direct.js")), expected);
  assert.deepEqual(JSON.parse(run("node", "--require", "hcl2js/register", "required.cjs")), expected);
  run("node", "bundle.js");
  assert.deepEqual(JSON.parse(run("node", "out/direct.js")), expected);
  assert.equal(run("node", "out/compiler.js"), "0.3\n");
  assert.equal(run("node", "lazy.js"), "7\n");
  run(
    "node_modules/.bin/tsc",
    "--strict",
    "--noEmit",
    "--allowArbitraryExtensions",
    "--module",
    "nodenext",
    "typed.ts",
  );
  console.log(`The command, the loader, a bundler and the types work when installed from ${source}`);
}

/** Creates a git repository of the working tree, including uncommitted changes. */
function createRepository(repository) {
  const git = (...args) => runIn(checkout, "git", "--git-dir", repository, "--work-tree", checkout, ...args);
  runIn(checkout, "git", "init", "--quiet", "--bare", "--initial-branch=main", repository);
  git("add", "--all");
  git("-c", "user.name=hcl2js", "-c", "user.email=", "commit", "--quiet", "--message", "Snapshot");
  return `git+${pathToFileURL(repository)}`;
}

const temporaryDirectory = mkdtempSync(join(tmpdir(), "hcl2js-install-"));
try {
  runIn(checkout, "npm", "pack", "--silent", "--pack-destination", temporaryDirectory);
  check(join(temporaryDirectory, "from tarball"), join(temporaryDirectory, readdirSync(temporaryDirectory)[0]));
  check(join(temporaryDirectory, "from git"), createRepository(join(temporaryDirectory, "hcl2js.git")));
} finally {
  rmSync(temporaryDirectory, { recursive: true, force: true });
}
