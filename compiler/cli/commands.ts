import type { Arguments, CommandSyntax, Option } from "./arguments.js";

export interface Command extends CommandSyntax {
  /** Loads the subcommand on demand. `run` returns the exit status. */
  load(): Promise<{ run(args: Arguments): Promise<number> }>;
}

const variableOptions: Record<string, Option> = {
  var: { value: "NAME=VALUE", isRepeatable: true, help: "Set a variable" },
  "var-file": { value: "FILE", isRepeatable: true, help: "Read variables from a .tfvars or .tfvars.json file" },
};

const knownOptions: Record<string, Option> = {
  state: { value: "FILE", help: "Take attributes of resources from a state file" },
  known: { value: "FILE", help: "Take attributes of resources from a JSON file, by address" },
};

const root: Option = { value: "DIR", help: "Keep file functions inside this directory" };
const target: Option = {
  value: "ADDRESS",
  isRepeatable: true,
  help: "Compile only what this value needs, such as output.x",
};
const providerSchema: Option = {
  value: "FILE",
  isRepeatable: true,
  help: "Use the output of terraform providers schema -json",
};
const dialect: Option = { value: "NAME", help: "Read modules as terraform or opentofu does" };
const showSensitive: Option = { help: "Print sensitive values too" };

const ignored: Option = { isIgnored: true, help: "Ignored, for scripts that were written for Terraform" };

const commonOptions: Record<string, Option> = {
  functions: { value: "FILE", help: "Declare host functions, from a JSON file" },
  limit: { value: "NAME=NUMBER", isRepeatable: true, help: "Change a limit, such as work=100000000" },
  input: ignored,
  lock: ignored,
  "lock-timeout": ignored,
  "no-color": { help: "Print no colors" },
  help: { short: "h", help: "Show this help" },
};

export const commands: Readonly<Record<string, Command>> = {
  eval: {
    summary: "Print the value of an expression",
    operand: "EXPRESSION",
    options: {
      ...variableOptions,
      json: { help: "Print the value as jsonencode does" },
      raw: { help: "Print a string, number or bool with no quotes and no newline" },
      "show-sensitive": showSensitive,
      root,
      ...commonOptions,
    },
    load: () => import("./eval.js"),
  },
  build: {
    summary: "Compile modules or files, each to OUT.js, OUT.js.map and OUT.d.ts",
    operand: "SOURCE...",
    options: {
      out: { value: "OUT.js", short: "o", help: "Where to write the ES module of one source" },
      "out-dir": { value: "DIR", help: "Where to write each source as NAME.js" },
      watch: { short: "w", help: "Build again whenever a source changes" },
      root,
      include: { value: "GLOB", isRepeatable: true, help: "Embed files whose paths are chosen at run time" },
      target,
      "body-schema": { value: "FILE", help: "Check an .hcl file against the schema in a JSON file" },
      constant: { value: "NAME=VALUE", isRepeatable: true, help: "Set a const variable that chooses a child module" },
      "trust-input": { help: "Emit no checks of typed input, which the caller has validated" },
      "provider-schema": providerSchema,
      dialect,
      ...commonOptions,
    },
    load: () => import("./build.js"),
  },
  validate: {
    summary: "Check a module for errors, with every variable unknown",
    operand: "[DIR]",
    options: {
      ...variableOptions,
      json: { help: "Print the diagnostics as terraform validate -json does" },
      root,
      "provider-schema": providerSchema,
      dialect,
      "no-tests": { help: "Check no test files" },
      "test-directory": { value: "DIR", help: "Find test files here instead of in tests" },
      ...commonOptions,
    },
    load: () => import("./validate.js"),
  },
  plan: {
    summary: "Show the resource instances and outputs of a module",
    operand: "[DIR]",
    options: {
      ...variableOptions,
      ...knownOptions,
      json: { help: "Print the plan as terraform show -json does" },
      "show-sensitive": showSensitive,
      root,
      target,
      "provider-schema": providerSchema,
      dialect,
      ...commonOptions,
    },
    load: () => import("./plan.js"),
  },
  test: {
    summary: "Run the .tftest.hcl files of a module, as terraform test does",
    operand: "[DIR]",
    options: {
      ...variableOptions,
      filter: { value: "FILE", isRepeatable: true, help: "Run only this test file" },
      "test-directory": { value: "DIR", help: "Find test files here instead of in tests" },
      "mock-providers": { help: "Mock every provider that a test file does not" },
      json: { help: "Print messages as terraform test -json does" },
      verbose: { help: "Print the planned values or the state after each run" },
      "junit-xml": { value: "FILE", help: "Write a JUnit XML report" },
      watch: { short: "w", help: "Run again the test files that a change affects" },
      coverage: { help: "Print line and branch coverage, and write an lcov file" },
      "coverage-threshold": { value: "PERCENT", help: "Fail if line or branch coverage is lower" },
      lcov: { value: "FILE", help: "Where to write the coverage (default DIR/coverage/lcov.info)" },
      parallelism: { ...ignored, value: "N" },
      root,
      "provider-schema": providerSchema,
      dialect,
      ...commonOptions,
    },
    load: () => import("./testing/command.js"),
  },
  console: {
    summary: "Try expressions in a module, at a prompt or from a pipe",
    operand: "[DIR]",
    options: {
      ...variableOptions,
      ...knownOptions,
      root,
      "provider-schema": providerSchema,
      dialect,
      ...commonOptions,
    },
    load: () => import("./console.js"),
  },
};
