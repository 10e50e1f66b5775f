// Runs the Terraform that TERRAFORM names: offline, and with none of the caller's settings or credentials.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import { parse } from "hcl2js";
import { runProgram, getTemporaryPath } from "./project.js";

/** A module's own tests could configure real providers, so they are never copied. */
const EXCLUDED_FILES = /^\.git$|^\.terraform|\.tftest\.(hcl|json)$|\.tfstate/;
const OFFLINE_BLOCKS = ["terraform", "variable", "locals", "output", "resource", "data", "module", "moved", "removed"];

export const hasTerraform = () => Boolean(process.env.TERRAFORM);

export function runTerraform(args, options) {
  const program = process.env.TERRAFORM;
  const HOME = getTemporaryPath("home");
  mkdirSync(HOME, { recursive: true });
  const offline = { CHECKPOINT_DISABLE: "1", TF_CLI_CONFIG_FILE: "/dev/null", AWS_EC2_METADATA_DISABLED: "true" };
  const env = { PATH: process.env.PATH, HOME, ...offline };
  return runProgram(program.includes(sep) ? resolve(program) : program, args, { cwd: HOME, env, ...options });
}

/** Returns the providers of a module tree. Throws if Terraform could download anything or use a real provider. */
function findProvidersToMock(rootDirectory, directory = rootDirectory) {
  const rejectModule = (reason) => {
    throw new Error(`Terraform runs only on local modules with mocked providers; ${directory} has ${reason}.`);
  };
  const names = readdirSync(directory);
  if (names.some((name) => name.endsWith(".tf.json"))) rejectModule("a .tf.json file");
  const files = names.filter((name) => name.endsWith(".tf"));
  const blocks = files.flatMap((name) => parse(readFileSync(join(directory, name), "utf8"), { as: "body" }).blocks);
  return blocks.flatMap(({ type, labels: [label], body }) => {
    const getArgument = (name) => body.arguments.find((candidate) => candidate.name === name)?.value;
    if (!OFFLINE_BLOCKS.includes(type)) rejectModule(`a block of type ${type}`);
    if (type === "terraform" && body.blocks.some((block) => /^(backend|cloud)$/.test(block.type)))
      rejectModule("a backend");
    if (type === "module") {
      const source = getArgument("source")?.value;
      if (!/^\.\.?\//.test(source)) rejectModule(`the module source ${source}`);
      const childDirectory = join(directory, source);
      if (!childDirectory.startsWith(rootDirectory + sep))
        rejectModule(`the module source ${source}, outside its directory`);
      return findProvidersToMock(rootDirectory, childDirectory);
    }
    if (type !== "resource" && type !== "data") return [];
    if (getArgument("provider")) rejectModule(`a provider argument in ${label}`);
    const [provider] = label.split("_");
    if (provider === "terraform" && type === "data") rejectModule(`data.${label}`);
    return provider === "terraform" ? [] : [provider];
  });
}

// The AWS provider still validates arguments, and would reject a mock's random string as a policy.
const AWS_DEFAULTS = `mock_data "aws_iam_policy_document" {
  defaults = { json = "{}", minified_json = "{}" }
}`;

/** Initializes a copy of a module, and returns a function that plans it under `terraform test`. */
export function prepareMockedPlan(directory, variableArguments) {
  const cwd = getTemporaryPath("module");
  cpSync(directory, cwd, {
    recursive: true,
    dereference: true,
    filter: (path) => !EXCLUDED_FILES.test(basename(path)),
  });
  const mocks = [...new Set(findProvidersToMock(cwd))].map(
    (name) => `mock_provider "${name}" {\n${name === "aws" ? AWS_DEFAULTS : ""}\n}\n`,
  );
  writeFileSync(join(cwd, "bench.tftest.hcl"), `${mocks.join("")}run "plan" {\n  command = plan\n}\n`);
  // With -plugin-dir, providers are installed only from that directory.
  runTerraform(["init", "-no-color", "-input=false", `-plugin-dir=${resolve(process.env.PLUGIN_DIR ?? cwd)}`], { cwd });
  return () => runTerraform(["test", "-no-color", "-filter=bench.tftest.hcl", ...variableArguments], { cwd });
}
