// Usage: node --expose-gc workload-process.js WORKLOAD INPUT.json [GENERATED.js]
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { workloads } from "../workloads/index.js";
import { timeJobs } from "./timing.js";

const [name, inputPath, modulePath] = process.argv.slice(2);
const run = modulePath
  ? (await import(pathToFileURL(modulePath))).default
  : workloads.find((workload) => workload.name === name).baseline;
const input = JSON.parse(readFileSync(inputPath, "utf8"));
globalThis.gc();
const { nanoseconds } = timeJobs({ nanoseconds: () => run(input) }, 2);
console.log(JSON.stringify({ nanoseconds, bytes: process.resourceUsage().maxRSS * 1024 }));
