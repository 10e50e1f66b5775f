import { symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { DiskFileSystem } from "../../../dist/compiler/node/disk.js";
import { planModule } from "../../../dist/compiler/api/plan.js";
import { compileSource } from "../../../dist/compiler/api/source.js";
import { createTemporaryApp } from "../../support/temporary-app.js";
import { writeTree } from "../../support/sources.js";

const app = createTemporaryApp();
test.after.always(app.remove);

/** Creates `envs/prod`, which calls `modules/app`. Each has one output, with the given expression. */
function createDisk(childExpression, rootExpression = "module.app.o") {
  const directory = writeTree(app, {
    "envs/prod/main.tf": `variable "name" { default = "a" }
      module "app" {
        source = "../../modules/app"
        name   = var.name
      }
      module "empty" { source = "../.." }
      output "o" { value = ${rootExpression} }`,
    "modules/app/main.tf": `variable "name" {}\noutput "o" { value = ${childExpression} }`,
    "modules/app/files/a.txt": "A",
    "modules/app/files/b.tftpl": '${file("../../modules/app/files/a.txt")}B',
    "modules/app-other/secret.txt": "hunter2",
  });
  symlinkSync("../app-other/secret.txt", join(directory, "modules/app/link.txt"));
  return new DiskFileSystem(join(directory, "envs/prod"));
}

async function buildOutput(disk, options) {
  const { default: evaluate } = await app.importCode(compileSource(disk, disk.source, options).code);
  return evaluate().outputs.o;
}

const createReads = (name) => `[
  file("\${path.module}/files/\${${name}}.txt"),
  fileexists("\${path.module}/files/\${${name}}.json"),
  join(",", fileset(path.module, "files/\${${name}}*")),
]`;

test("a module outside the root reads below its own directory", async (t) => {
  t.deepEqual(await buildOutput(createDisk(createReads('"a"'))), ["A", false, "files/a.txt"]);
  t.is(await buildOutput(createDisk('templatefile("${path.module}/files/b.tftpl", {})')), "AB");
});

test("an include glob can cover the directory of a module outside the root", async (t) => {
  const disk = createDisk(createReads("var.name"));
  await t.throwsAsync(buildOutput(disk), { message: /--include/ });
  t.deepEqual(await buildOutput(disk, { include: ["**", "../../modules/app/files"] }), ["A", false, "files/a.txt"]);
  await t.throwsAsync(buildOutput(disk, { include: ["../../../**"] }), { message: /Invalid include option/ });
});

test("a plan reads a path in the module's directory that is absolute or chosen at run time", (t) => {
  const disk = createDisk('file(abspath("${path.module}/files/${var.name}.txt"))');
  t.is(planModule(disk, disk.source, {}).outputs.o, "A");
});

for (const expressions of [
  ['file("${path.module}/../app-other/secret.txt")'],
  ['file("${path.module}/link.txt")'],
  ['fileset("${path.module}/..", "**")'],
  ["1", 'file("../../modules/app/files/a.txt")'],
  ["1", 'fileexists("../../modules/app/files/${var.name}.txt")'],
  ["1", 'templatefile("../../modules/app-other/secret.txt", {})'],
  ["1", 'templatefile("../../modules/app/files/${var.name}.txt", {})'],
]) {
  test(`${expressions.at(-1)} is outside the calling module's directory`, (t) => {
    const disk = createDisk(...expressions);
    t.is(t.throws(() => planModule(disk, disk.source, {})).summary, "File outside the root");
  });
}
