// Runs the built package through its public entry points.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { compileExpression } from "hcl2js";

export const rootDirectory = join(import.meta.dirname, "../..");
const cliPath = join(rootDirectory, JSON.parse(readFileSync(join(rootDirectory, "package.json"), "utf8")).bin.hcl2js);

/** Returns a path in bench/generated/, where "hcl2js" resolves to this package. The directory is kept after the run. */
export function getGeneratedPath(name) {
  const directory = join(rootDirectory, "bench/generated");
  mkdirSync(directory, { recursive: true });
  return join(directory, name);
}

/** Writes `content` to bench/generated/ and returns the path. */
export function writeGeneratedFile(name, content) {
  const path = getGeneratedPath(name);
  writeFileSync(path, content);
  return path;
}

const temporaryDirectory = mkdtempSync(join(tmpdir(), "hcl2js-bench-"));
process.on("exit", () => rmSync(temporaryDirectory, { recursive: true, force: true }));

/** Returns a path in a directory that is removed when the process exits. */
export const getTemporaryPath = (name) => join(temporaryDirectory, name);

/** The compilation modes that validate their input. */
export const VALIDATING_MODES = ["typed", "untyped"];
export const MODES = [...VALIDATING_MODES, "trustInput"];

/** Omits `trustInput` if the input needs conversion: sets contain duplicates, and optional attributes are absent. */
export const getSupportedModes = ({ types }) => (/\b(set|optional)\(/.test(types) ? VALIDATING_MODES : MODES);

export function getCompileOptions(workload, mode) {
  if (mode === "untyped") return {};
  const types = { var: workload.types };
  return mode === "trustInput" ? { types, trustInput: true } : { types };
}

/** Compiles a workload and returns the path of the generated module. */
export function writeCompiledWorkload(workload, mode) {
  const { code } = compileExpression(workload.expression, getCompileOptions(workload, mode));
  return writeGeneratedFile(`${workload.name}.${mode}.js`, code);
}

export const importDefault = async (path) => (await import(pathToFileURL(path))).default;

/** Runs `program` synchronously and returns its standard output. Throws on a nonzero exit status. */
export const runProgram = (program, args, options) =>
  execFileSync(program, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 30, ...options });

export const runNode = (args, options) => runProgram(process.execPath, args, options);

export const runCli = (args, options) => runNode([cliPath, ...args], options);
