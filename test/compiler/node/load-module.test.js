import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "ava";
import { compileModule, evaluateModule, HclError } from "hcl2js";
import { loadModule } from "hcl2js/node";
import { createTemporaryApp } from "../../support/temporary-app.js";

function createApp(t, files) {
  const app = createTemporaryApp();
  t.teardown(app.remove);
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(app.directory, name)), { recursive: true });
    writeFileSync(join(app.directory, name), contents);
  }
  return { ...app, resolve: (path) => join(app.directory, path) };
}

const callChild = (source) => `module "child" { source = "${source}" }\noutput "text" { value = module.child.text }\n`;

test("returns text and bytes by path, without state, providers or version control", (t) => {
  const app = createApp(t, {
    "root/main.tf": 'variable "name" {}\noutput "text" { value = file("pages/${var.name}.txt") }\n',
    "root/pages/a.txt": "\ufeffA",
    "root/logo.bin": Uint8Array.of(255, 0),
    "root/terraform.tfstate": "{}",
    "root/terraform.tfstate.backup": "{}",
    "root/.terraform/providers/binary": "",
    "root/.git/HEAD": "",
    "sibling/main.tf": "",
  });
  const files = loadModule(app.resolve("root"));
  t.deepEqual(Object.keys(files), ["logo.bin", "main.tf", "pages/a.txt"]);
  t.deepEqual([...files["logo.bin"]], [255, 0]);
  t.deepEqual(evaluateModule(files, { name: "a" }).outputs, { text: "\ufeffA" });
});

test("includes a child outside the directory, which reads its own files", async (t) => {
  const app = createApp(t, {
    "env/prod/main.tf": `${callChild("../../modules/app")}output "names" { value = fileset(".", "**") }\n`,
    "modules/app/main.tf": 'output "text" { value = templatefile("${path.module}/text.tftpl", { n = 1 }) }\n',
    "modules/app/text.tftpl": "n=${n}",
  });
  const files = loadModule(app.resolve("env/prod"));
  const expected = { text: "n=1", names: ["main.tf"] };
  t.deepEqual(evaluateModule(files).outputs, expected);
  t.deepEqual((await app.importCode(compileModule(files).code)).default().outputs, expected);
});

test("includes an installed module whose manifest has an absolute directory", (t) => {
  const app = createApp(t, {
    "root/main.tf": callChild("example/app/aws"),
    "root/.terraform/modules/child/main.tf": 'output "text" { value = "installed" }\n',
  });
  const Dir = app.resolve("root/.terraform/modules/child");
  const manifest = { Modules: [{ Key: "child", Source: "example/app/aws", Version: "1.0.0", Dir }] };
  writeFileSync(app.resolve("root/.terraform/modules/modules.json"), JSON.stringify(manifest));
  t.deepEqual(evaluateModule(loadModule(app.resolve("root"))).outputs, { text: "installed" });
});

test("follows links to modules and configuration files, and no other link out of the directory", (t) => {
  const app = createApp(t, {
    "root/main.tf": callChild("./linked"),
    "shared/first/main.tf": callChild("../second"),
    "shared/second/main.tf": 'output "text" { value = "second" }\n',
    "shared/common.tf": 'output "common" { value = 1 }\n',
    "secret.txt": "secret",
  });
  const links = { linked: "../shared/first", "common.tf": "../shared/common.tf", key: "../secret.txt", cycle: "." };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, app.resolve(`root/${name}`));
  const files = loadModule(app.resolve("root"));
  t.deepEqual(Object.keys(files), ["common.tf", "main.tf", "linked/main.tf", "second/main.tf"]);
  t.deepEqual(evaluateModule(files).outputs, { common: 1, text: "second" });
});

test("rejects a path that is not a module's directory", (t) => {
  const app = createApp(t, { "empty/notes.txt": "", "invalid/main.tf": "output {" });
  t.throws(() => loadModule(app.resolve("missing")), { instanceOf: HclError, code: "failed-to-read-file" });
  t.throws(() => loadModule(app.resolve("empty")), { instanceOf: HclError, message: /No configuration files/ });
  t.is(t.throws(() => loadModule(app.resolve("invalid"))).range.filename, "main.tf");
  t.throws(() => loadModule(), { instanceOf: HclError, message: /must be a string/ });
});
