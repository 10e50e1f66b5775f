import { join } from "node:path";
import test from "ava";
import { DiskFileSystem } from "../../../dist/compiler/node/disk.js";
import { compileSource } from "../../../dist/compiler/api/source.js";
import { createTemporaryApp } from "../../support/temporary-app.js";
import { writeTree } from "../../support/sources.js";

const app = createTemporaryApp();
test.after.always(app.remove);

/** Builds `envs/prod`, and returns the value of `expression` in the module that it calls from `moduleDirectory`. */
async function buildOutput(moduleDirectory, expression) {
  const directory = writeTree(app, {
    "envs/prod/main.tf": `module "m" { source = "../../${moduleDirectory}" }\noutput "o" { value = module.m.o }`,
    [`${moduleDirectory}/main.tf`]: `output "o" { value = ${expression} }`,
    [`${moduleDirectory}/a.txt`]: "A",
  });
  const disk = new DiskFileSystem(join(directory, "envs/prod"));
  return (await app.importCode(compileSource(disk, disk.source).code)).default().outputs.o;
}

test("a module outside the root reads its own file through abspath and path.cwd", async (t) => {
  const expression = '[file(abspath("${path.module}/a.txt")), file("${path.cwd}/${path.module}/a.txt")]';
  t.deepEqual(await buildOutput("modules/app", expression), ["A", "A"]);
});

test("a module in an ancestor of the root does not capture other absolute paths", async (t) => {
  await t.throwsAsync(buildOutput(".", 'fileexists("/a.txt")'), { message: /File outside the root/ });
});
