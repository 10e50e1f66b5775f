// Times workloads against their baselines and the peers, after asserting that all return the same result.
import { evaluateInGo, hasGo } from "./go.js";
import { getSupportedModes, importDefault, MODES, writeCompiledWorkload } from "./project.js";
import { formatDuration, formatRatio, runAndRecordFailure, startTable } from "./report.js";
import { settings } from "./settings.js";
import { timeImplementations } from "./timing.js";

export const PEER_NAMES = {
  go: "Go",
  jsonata: "jsonata",
  jmespath: "jmespath",
  cel: "cel-js",
  jsonLogic: "json-logic",
};

/** Deep equality with a relative tolerance of 1e-12 for fractions, because the baselines use doubles. */
function isApproximatelyEqual(actual, expected) {
  if (actual === expected) return true;
  if (typeof actual === "number" && typeof expected === "number") {
    const areIntegers = Number.isInteger(actual) && Number.isInteger(expected);
    return !areIntegers && Math.abs(actual - expected) <= Math.abs(expected) * 1e-12;
  }
  if (typeof actual !== "object" || typeof expected !== "object" || !actual || !expected) return false;
  if (Array.isArray(actual) !== Array.isArray(expected)) return false;
  if (Array.isArray(expected))
    return actual.length === expected.length && expected.every((item, i) => isApproximatelyEqual(actual[i], item));
  const keys = Object.keys(expected);
  return (
    Object.keys(actual).length === keys.length && keys.every((key) => isApproximatelyEqual(actual[key], expected[key]))
  );
}

function assertResult(name, actual, expected) {
  if (!isApproximatelyEqual(actual, expected)) throw new Error(`The result of ${name} differs from the baseline's.`);
}

/** Returns several inputs for a small `size`, so that the branch predictor cannot memorize one. */
export const createInputs = (workload, size) =>
  Array.from({ length: size > 1_000 ? 1 : 4 }, (_, seed) => workload.createInput(size, seed + 1));

/** Calls `timeImplementations` after asserting that each implementation matches the baseline on every input. */
export async function verifyAndTime({ baseline }, implementations, inputs) {
  for (const input of inputs) {
    const expected = baseline(input);
    for (const [name, { run }] of Object.entries(implementations)) {
      if (run !== baseline) assertResult(name, await run(input), expected);
    }
  }
  return timeImplementations(implementations, inputs);
}

/** Returns the baseline and the generated code for each of `modes`. */
export async function loadImplementations(workload, modes) {
  const implementations = { baseline: { run: workload.baseline } };
  for (const mode of modes) implementations[mode] = { run: await importDefault(writeCompiledWorkload(workload, mode)) };
  return implementations;
}

function timeInGo(workload, input) {
  const response = evaluateInGo(workload, input);
  if (response) assertResult("Go", response.result, workload.baseline(input));
  return response?.evalNs;
}

/** Runs every workload before any is timed, so that the runtime's call sites are polymorphic, as in an application. */
async function loadWorkloads(workloads) {
  const loaded = [];
  for (const workload of workloads) {
    await runAndRecordFailure(workload.name, async () => {
      const modes = getSupportedModes(workload);
      const implementations = await loadImplementations(workload, modes);
      const inputs = createInputs(workload, 10);
      for (const mode of modes) for (let i = 0; i < 40; i++) implementations[mode].run(inputs[i % inputs.length]);
      loaded.push({ workload, implementations });
    });
  }
  return loaded;
}

/**
 * Prints and returns a row per workload and size: `{ name, workload, baseline, typed, untyped, trustInput?, go?, ... }`,
 * in nanoseconds. `getSizes(workload)` lists the input sizes, `getMaxGoSize(workload)` limits them for Go, and
 * `createEngines(workload)` returns the JavaScript peers.
 */
export async function compareWorkloads(workloads, { getSizes, peers, getMaxGoSize = () => Infinity, createEngines }) {
  const includesGo = peers && hasGo();
  const peerColumns = Object.keys(PEER_NAMES).filter((peer) => (peer === "go" ? includesGo : peers && createEngines));
  console.log(`hcl2js: time relative to the baseline.${peerColumns.length > 0 ? " Peers: relative to typed." : ""}`);
  const printRow = startTable(["", "baseline", ...MODES, ...peerColumns.map((peer) => PEER_NAMES[peer])]);
  const rows = [];
  for (const { workload, implementations } of await loadWorkloads(workloads)) {
    const engines = peers && createEngines?.(workload);
    for (const size of workload.hasFixedSize ? [1] : getSizes(workload)) {
      const name = workload.hasFixedSize ? workload.name : `${workload.name}@${size}`;
      await runAndRecordFailure(name, async () => {
        const inputs = createInputs(workload, size);
        const row = { name, workload, ...(await verifyAndTime(workload, implementations, inputs)) };
        if (size <= settings.maxPeerSize) {
          // Timed separately, so that collecting the peers' garbage does not affect the ratios to the baseline.
          if (engines) Object.assign(row, await verifyAndTime(workload, engines, inputs));
          if (includesGo && size <= getMaxGoSize(workload)) row.go = timeInGo(workload, inputs[0]);
        }
        rows.push(row);
        printRow([
          name,
          formatDuration(row.baseline),
          ...MODES.map((mode) => formatRatio(row[mode] / row.baseline)),
          ...peerColumns.map((peer) => formatRatio(row[peer] / row.typed)),
        ]);
      });
    }
  }
  return rows;
}
