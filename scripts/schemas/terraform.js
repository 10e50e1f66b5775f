import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

/** Runs Terraform in an empty network namespace (Linux, as root), with none of the caller's credentials. */
export function runTerraform(directory, args) {
  const env = {
    PATH: process.env.PATH,
    HOME: directory,
    CHECKPOINT_DISABLE: "1",
    AWS_EC2_METADATA_DISABLED: "true",
    AWS_ENDPOINT_URL: "http://127.0.0.1:9",
    AWS_MAX_ATTEMPTS: "1",
  };
  const options = { cwd: directory, env, encoding: "utf8", maxBuffer: 1 << 30, timeout: 900_000 };
  const { stdout } = spawnSync("unshare", ["-n", resolve(process.env.TERRAFORM), ...args], options);
  const messages = stdout.split("\n").flatMap((line) => (line.startsWith("{") ? [JSON.parse(line)] : []));
  const error = messages.find(({ diagnostic }) => diagnostic?.severity === "error")?.diagnostic;
  const throwOnError = () => {
    if (error) throw new Error(`${error.summary}: ${error.detail}`);
  };
  return { messages, error, throwOnError };
}
