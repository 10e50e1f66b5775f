import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { SOURCES, TRIALS } from "./trials.js";

/** Runs the trials in `names`, each in a new subdirectory of `installation`, which has the package and the tools. */
export function runTrials(installation, names = Object.keys(TRIALS)) {
  const env = {
    ...process.env,
    PATH: join(installation, "node_modules", ".bin") + delimiter + process.env.PATH,
    NO_COLOR: "1",
    NEXT_TELEMETRY_DISABLED: "1",
    DO_NOT_TRACK: "1",
    DENO_NO_UPDATE_CHECK: "1",
    DENO_DIR: join(installation, ".deno"),
  };
  for (const name of names) {
    const directory = join(installation, name);
    for (const [path, text] of Object.entries({ ...SOURCES, ...TRIALS[name].files })) {
      mkdirSync(dirname(join(directory, path)), { recursive: true });
      writeFileSync(join(directory, path), text);
    }
    const run = (command, ...args) => {
      const { status, stdout, stderr, error } = spawnSync(command, args, { cwd: directory, env, encoding: "utf8" });
      if (status === 0) return stdout;
      throw error ?? new Error(`${name}: ${command} exited with status ${status}.\n${stdout}${stderr}`);
    };
    TRIALS[name].check(run, directory);
    console.log(`HCL imports work in ${name}`);
  }
}
