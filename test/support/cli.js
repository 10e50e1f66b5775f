import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "./temporary-app.js";

export const manifest = JSON.parse(readFileSync(join(projectRoot, "package.json"), "utf8"));

/** Returns functions that run the CLI, with its cache and history in `app`. */
export function createCliRunner(app) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(TF|HCL2JS)_/.test(name));
  const base = { ...Object.fromEntries(inherited), XDG_CACHE_HOME: app.directory, XDG_STATE_HOME: app.directory };

  function start(args, { cwd = app.directory, env, node = [] } = {}) {
    const argv = [...node, join(projectRoot, manifest.bin.hcl2js), ...args];
    const child = spawn(process.execPath, argv, { cwd, env: { ...base, ...env } });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
    return { child, output, finished: once(child, "close").then(([status]) => ({ status, ...output })) };
  }

  function run(args, options = {}) {
    const { child, finished } = start(args, options);
    child.stdin.end(options.input);
    return finished;
  }
  return { start, run };
}

/** Asserts the exit status and the message, an empty stdout, and no stack trace. */
export function assertFails(t, { status, stdout, stderr }, expectedStatus, pattern) {
  t.regex(stderr, pattern);
  t.notRegex(stderr, /^\s+at |Unexpected failure/m);
  t.deepEqual({ status, stdout }, { status: expectedStatus, stdout: "" });
}
