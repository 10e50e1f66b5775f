// Runs a workload in separate processes to measure its peak memory.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { getTemporaryPath, runProgram, VALIDATING_MODES, writeCompiledWorkload } from "./project.js";

/** Linux includes the parent's memory in a child's peak RSS, so an intermediate shell spawns the child. */
function runWorkloadProcess(...args) {
  const command = [process.execPath, "--expose-gc", join(import.meta.dirname, "workload-process.js"), ...args];
  return JSON.parse(runProgram("sh", ["-c", '"$@"; exit $?', "sh", ...command]));
}

/** Returns `{ baseline, typed, untyped }`, each with the peak RSS in `bytes` and the faster call's `nanoseconds`. */
export function measureInSubprocesses(workload, size) {
  const inputPath = getTemporaryPath("input.json");
  writeFileSync(inputPath, JSON.stringify(workload.createInput(size, 1)));
  const results = { baseline: runWorkloadProcess(workload.name, inputPath) };
  for (const mode of VALIDATING_MODES)
    results[mode] = runWorkloadProcess(workload.name, inputPath, writeCompiledWorkload(workload, mode));
  return results;
}
