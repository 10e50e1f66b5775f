import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { renderChart } from "./harness/chart.js";
import { failures, runAndRecordFailure } from "./harness/report.js";
import { enableQuickMode } from "./harness/settings.js";
import { printTargets } from "./harness/targets.js";

const DEFAULT_SECTIONS = [
  "workloads",
  "function-groups",
  "functions",
  "growth",
  "evaluate",
  "uncached",
  "memory",
  "parse",
  "startup",
  "module",
  "module-calls",
  "build",
  "bundles",
];
const SECTIONS = [...DEFAULT_SECTIONS, "scale"];
const USAGE = `Usage: npm run bench -- [SECTION...] [--quick] [--chart] [--only NAME] [--sizes 10,1000] [--no-peers]
                        [--file LARGE.tf] [--module DIR] [--variables FILE.json]
Sections: ${SECTIONS.join(" ")}
bench/README.md describes them.`;

function exitWithUsageError(message) {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

function parseArguments() {
  const options = {
    quick: { type: "boolean" },
    chart: { type: "boolean" },
    only: { type: "string", multiple: true },
    sizes: { type: "string" },
    peers: { type: "boolean", default: true },
    file: { type: "string" },
    module: { type: "string" },
    variables: { type: "string" },
  };
  try {
    return parseArgs({ options, allowPositionals: true, allowNegative: true });
  } catch (error) {
    exitWithUsageError(error.message);
  }
}

const { values: options, positionals } = parseArguments();
const sizes = options.sizes?.split(",").map(Number);
const nameFilters = options.only?.flatMap((names) => names.split(","));
if (sizes?.some((size) => !(size >= 1)))
  exitWithUsageError(`--sizes must list numbers of at least 1; received "${options.sizes}".`);
for (const name of positionals) if (!SECTIONS.includes(name)) exitWithUsageError(`Unknown section "${name}".`);
if (options.quick) enableQuickMode();

function filterByName(items) {
  const matches = items.filter(({ name }) => nameFilters?.some((filter) => name.includes(filter)) ?? true);
  if (matches.length === 0)
    console.log(`No row matches --only. Available rows: ${items.map(({ name }) => name).join(" ")}`);
  return matches;
}

const sections = positionals.length > 0 ? positionals : nameFilters || sizes ? ["workloads"] : DEFAULT_SECTIONS;
const isCompleteRun = sections === DEFAULT_SECTIONS && options.peers;

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}${options.quick ? ", quick mode" : ""}`);
const results = [];
for (const name of sections) {
  console.log(`\n# ${name}`);
  await runAndRecordFailure(name, async () => {
    const { default: runSection } = await import(`./sections/${name}.js`);
    results.push(await runSection({ ...options, sizes, filterByName }));
  });
}

const targets = results
  .flatMap((result) => result.targets)
  .filter(({ value }) => isCompleteRun || !Number.isNaN(value));
if (targets.length > 0) {
  console.log(`\n# targets${isCompleteRun && failures.length === 0 ? "" : ", over the measured rows"}`);
  printTargets(targets);
}
const chartRows = results.flatMap((result) => result.chartRows ?? []);
if (failures.length > 0) {
  console.log(`\nFailed: ${failures.join(", ")}`);
  process.exitCode = 1;
} else if (chartRows.length > 0 && (options.chart ?? (isCompleteRun && !options.quick))) {
  writeFileSync(new URL("../docs/performance.svg", import.meta.url), renderChart(chartRows));
  console.log("\nWrote docs/performance.svg");
}
console.log(`Elapsed time: ${process.uptime().toFixed(0)} s`);
