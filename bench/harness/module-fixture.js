// The Terraform module that the module benchmarks measure.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { createModuleSource } from "../workloads/module-source.js";
import { getTemporaryPath } from "./project.js";

/** Writes `source` as the main.tf of a temporary directory, and returns the directory. */
export function writeTemporaryModule(name, source) {
  const directory = getTemporaryPath(name);
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, "main.tf"), source);
  return directory;
}

/** Returns the module that `--module` and `--variables` specify, or a generated one with `serviceCount` services. */
export function loadModuleFixture({ module: modulePath, variables: variablesPath }, serviceCount) {
  const directory = resolve(modulePath ?? writeTemporaryModule("generated", createModuleSource(serviceCount)));
  return {
    name: basename(directory),
    directory,
    isGenerated: modulePath === undefined,
    variables: variablesPath ? JSON.parse(readFileSync(variablesPath, "utf8")) : {},
    variableArguments: variablesPath ? [`-var-file=${resolve(variablesPath)}`] : [],
  };
}
