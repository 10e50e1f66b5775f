import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";

export const checkout = join(import.meta.dirname, "../../..");

/**
 * Creates a directory with an application in `app/`, the only one that resolves the package. Its path has a space and
 * an accent.
 */
export function createProject(t, files) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "hcl2js é ")));
  t.teardown(() => rmSync(top, { recursive: true, force: true }));
  const path = (name) => join(top, name);
  const write = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  };
  write("app/package.json", '{ "type": "module" }');
  mkdirSync(path("app/node_modules"));
  symlinkSync(checkout, path("app/node_modules/hcl2js"), "junction");
  for (const [name, text] of Object.entries(files)) write(name, text);

  const app = path("app");
  const node = (...args) =>
    new Promise((resolve) => {
      execFile(process.execPath, args, { cwd: app }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
  return { top, app, path, write, node };
}

/** Polls `read` until its result matches `pattern`. */
export async function waitUntilMatches(t, read, pattern) {
  let seen = await read();
  for (let tries = 0; tries < 1200 && !pattern.test(seen); tries++) seen = await setTimeout(50).then(read);
  t.regex(seen, pattern);
}

/** Every kind of source, with the module outside the app. */
export const everyKind = {
  files: {
    "app/roles.hcl": "by_role = { for name, user in var.users : user.role => name... }\n",
    "app/greeting.tftpl": "Hello, ${name}!",
    "app/prod.tfvars": 'zones = ["a", "b"]\n',
    "app/test.tfvars.json": '{ "zones": ["c"] }',
    "app/lone.tf": 'output "sum" {\n  value = 0.1 + 0.2\n}\n',
    "app/other.tf.json": '{ "output": { "loud": { "value": "${upper(\\"json\\")}" } } }',
    "réseau net/main.tf":
      'module "child" {\n  source = "./child"\n  zones  = var.zones\n}\noutput "zone" {\n  value = module.child.second\n}\n',
    "réseau net/variables.tf": 'variable "zones" {\n  type = list(string)\n}\n',
    "réseau net/child/main.tf": 'variable "zones" {}\n\noutput "second" {\n  value = var.zones[1]\n}\n',
    "app/main.js": `
      import { HclError } from "hcl2js/runtime";
      import { by_role } from "./roles.hcl";
      import greeting from "./greeting.tftpl";
      import prod from "./prod.tfvars";
      import test from "./test.tfvars.json";
      import lone from "./lone.tf";
      import other from "./other.tf.json";
      import network from "../réseau net/main.tf?module";

      const values = [by_role({ var: { users: { ps: { role: "admin" } } } }), greeting({ name: "you" }), test];
      console.log(JSON.stringify([...values, lone({}).outputs, other({}).outputs, network(prod).outputs]));
      try {
        network(test);
      } catch (error) {
        if (error instanceof HclError) console.error(error.stack);
      }`,
  },
  output: [{ admin: ["ps"] }, "Hello, you!", { zones: ["c"] }, { sum: 0.3 }, { loud: "JSON" }, { zone: "b" }],
  /** The stack of the failing call has a frame in the child module. */
  frame: /^ +at .*(réseau net|r%C3%A9seau%20net).child.main\.tf:4:\d+/m,
};

/** A module beside the app's entry point, so that the bundler's output lands below the module's directory. */
export const editable = {
  files: {
    "app/main.js": 'import module from "./main.tf?module";\nconsole.log(module({}).outputs);\n',
    "app/main.tf":
      'module "child" {\n  source = "./child"\n}\noutput "all" {\n  value = [local.word, module.child.text]\n}\n',
    "app/locals.tf": 'locals {\n  word = "first-word"\n}\n',
    "app/child/main.tf": 'output "text" {\n  value = templatefile("${path.module}/text.tftpl", {})\n}\n',
    "app/child/text.tftpl": "first-text",
  },
  /** Each edit, with the expected output or error. */
  edits: [
    ["app/locals.tf", 'locals {\n  word = "second-word"\n}\n', /second-word/],
    ["app/child/text.tftpl", "second-text", /second-text/],
    ["app/extra.tf", 'output "extra" {\n  value = "new-sibling"\n}\n', /new-sibling/],
    ["app/extra.tf", 'output "extra" {\n  value = local.later\n}\n', /undeclared local/],
    ["app/later.tf", 'locals {\n  later = "mended-by-sibling"\n}\n', /mended-by-sibling/],
    ["app/child/main.tf", 'output "text" {\n  value = 1 +\n}\n', /Invalid expression/],
    ["app/child/main.tf", 'output "text" {\n  value = "mended-in-place"\n}\n', /mended-in-place/],
    [
      "app/extra.tf",
      'module "far" {\n  source = "../far/away"\n}\noutput "far" {\n  value = module.far\n}\n',
      /Unreadable/,
    ],
    ["far/away/main.tf", 'output "text" {\n  value = "module-appeared"\n}\n', /module-appeared/],
  ],
};
