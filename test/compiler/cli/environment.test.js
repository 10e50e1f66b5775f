import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import test from "ava";
import { assertFails, createCliRunner } from "../../support/cli.js";
import { createTemporaryApp } from "../../support/temporary-app.js";
import { writeTree } from "../../support/sources.js";

const app = createTemporaryApp();
const { run } = createCliRunner(app);
test.after.always(app.remove);

const cwd = writeTree(app, {
  "app/main.tf": 'variable "v" { default = "default" }\noutput "o" { value = var.v }',
  "app/prod.tfvars": 'v = "file"',
});

async function getPlannedOutput(directory, env, ...args) {
  const { stdout, stderr } = await run(["plan", "app", "--json", ...args], { cwd: directory, env });
  return stderr || JSON.parse(stdout).output_changes.o.after;
}

for (const [text, expected] of [
  ["-var 'v=a b'", "a b"],
  ["--var=v=a\\ b", "a b"],
  ['-var "v=a\\"b\\nc"', 'a"bnc'],
  ["-var 'v=a\\b'", "a\\b"],
  ["-var v=$HOME#$(a b)", "$HOME#$(a b)"],
  ["-var v=''", ""],
  ["-var v=a|b -var v=c", "a"],
  ["-var-file=prod.tfvars", "file"],
  ["-input=false -lock-timeout 5m -out=tfplan -destroy=false -no-color\n-var v=a", "a"],
]) {
  test.serial(`TF_CLI_ARGS_plan=${JSON.stringify(text)}`, async (t) => {
    t.is(await getPlannedOutput(cwd, { TF_CLI_ARGS_plan: text }), expected);
  });
}

test.serial("the command line overrides TF_CLI_ARGS, which overrides TF_CLI_ARGS_plan and TF_VAR_", async (t) => {
  const env = { TF_VAR_v: "variable", TF_CLI_ARGS_plan: "-var v=plan" };
  t.is(await getPlannedOutput(cwd, env), "plan");
  t.is(await getPlannedOutput(cwd, { ...env, TF_CLI_ARGS: "-var v=all" }), "all");
  t.is(await getPlannedOutput(cwd, { ...env, TF_CLI_ARGS: "-var v=all" }, "--var", "v=option"), "option");
});

test.serial("console reads TF_CLI_ARGS_console and not TF_CLI_ARGS_plan", async (t) => {
  const env = { TF_CLI_ARGS_console: "-var v=console", TF_CLI_ARGS_plan: "-destroy" };
  t.like(await run(["console", "app"], { cwd, env, input: "var.v\n" }), { status: 0, stdout: '"console"\n' });
});

test.serial("malformed and unsupported arguments are usage errors that quote no value", async (t) => {
  for (const text of ["-destroy", "-replace=hunter2", "-show-sensitive", "-var 'v=hunter2", "hunter2", "-var"]) {
    const result = await run(["plan", "app"], { cwd, env: { TF_CLI_ARGS: text } });
    assertFails(t, result, 2, /TF_CLI_ARGS/);
    t.notRegex(result.stderr, /hunter2/);
  }
});

for (const kind of ["relative", "absolute"]) {
  test.serial(`TF_DATA_DIR (${kind}) locates the workspace and the installed modules`, async (t) => {
    const directory = writeTree(app, {
      "app/main.tf": 'module "m" { source = "a/b/aws" }\noutput "o" { value = [terraform.workspace, module.m.o] }',
      "app/.terraform/environment": "stale",
      "data/environment": "prod",
      "data/modules/m/main.tf": 'output "o" { value = file("${path.module}/text.txt") }',
      "data/modules/m/text.txt": "text",
    });
    const env = { TF_DATA_DIR: kind === "absolute" ? join(directory, "data") : "../data" };
    const record = { Key: "m", Source: "registry.terraform.io/a/b/aws", Dir: `${env.TF_DATA_DIR}/modules/m` };
    writeFileSync(join(directory, "data/modules/modules.json"), JSON.stringify({ Modules: [record] }));
    t.deepEqual(await getPlannedOutput(directory, env), ["prod", "text"]);

    t.like(await run(["build", ".", "-o", "out.js"], { cwd: join(directory, "app"), env }), { status: 0 });
    const { default: evaluate } = await import(pathToFileURL(join(directory, "app/out.js")));
    t.deepEqual(evaluate().outputs.o, ["default", "text"]);
  });
}
