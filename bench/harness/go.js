// Runs Go's hashicorp/hcl through the driver in go-peer/.
import { join } from "node:path";
import { getGeneratedPath, rootDirectory, runProgram } from "./project.js";
import { settings } from "./settings.js";

let driverPath;

/** Returns the driver's path, or "" if Go or Debian's packages are missing. Go caches the build. */
function buildDriver() {
  const path = getGeneratedPath("go-peer");
  const env = { ...process.env, GO111MODULE: "off", CGO_ENABLED: "0", GOPATH: "/usr/share/gocode" };
  try {
    runProgram("go", ["build", "-o", path, "."], { cwd: join(rootDirectory, "bench/go-peer"), env });
    return path;
  } catch (error) {
    console.log(`Skipping Go: bench/go-peer failed to build: ${error.message.split("\n", 2).join(" ")}`);
    return "";
  }
}

export const hasGo = () => Boolean((driverPath ??= process.env.GO_PEER ?? buildDriver()));

const runDriver = (args, options) => JSON.parse(runProgram(driverPath, args, options));

/** Returns `{ result, evalNs }`, or `undefined` if Go does not support `expression` or exceeds the timeout. */
export function evaluateInGo({ expression, types }, input) {
  try {
    const response = runDriver(["-rounds", "3", "-round-time", `${settings.goRoundMs}ms`], {
      input: JSON.stringify({ expr: expression, types, input }),
      timeout: settings.goTimeoutMs,
    });
    return response.unsupported ? undefined : response;
  } catch (error) {
    if (error.code === "ETIMEDOUT") return undefined;
    throw error;
  }
}

export const timeParseInGo = (path) => runDriver(["-file", path]).parseNs;
