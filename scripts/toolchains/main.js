// Installs the packed package beside each toolchain, and imports HCL through it. Usage: main.js [TRIAL...]
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runTrials } from "./run-trials.js";

const TOOLS = ["bun@1", "deno@2", "jest@30", "next@16", "react@19", "react-dom@19", "rolldown@1", "vitest@5"];

using installation = mkdtempDisposableSync(join(realpathSync(tmpdir()), "hcl2js-toolchains-"));
const runNpm = (cwd, ...args) => execFileSync("npm", args, { cwd, stdio: ["ignore", "ignore", "inherit"] });

runNpm(join(import.meta.dirname, "../.."), "pack", "--silent", "--pack-destination", installation.path);
const [tarball] = readdirSync(installation.path);
// The install scripts of Bun and Deno link the binary of the platform.
const manifest = { private: true, allowScripts: { bun: true, deno: true } };
writeFileSync(join(installation.path, "package.json"), JSON.stringify(manifest));
runNpm(installation.path, "install", "--no-audit", "--no-fund", "--prefer-offline", `./${tarball}`, ...TOOLS);
runTrials(installation.path, process.argv.length > 2 ? process.argv.slice(2) : undefined);
