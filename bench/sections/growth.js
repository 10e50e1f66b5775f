import { verifyAndTime, loadImplementations } from "../harness/compare.js";
import { VALIDATING_MODES } from "../harness/project.js";
import { runAndRecordFailure, formatDecimal, formatDuration, startTable } from "../harness/report.js";
import { settings } from "../harness/settings.js";
import { checkAtMost, getGrowthExponent, getMaximum } from "../harness/targets.js";
import { growthCalls } from "../workloads/function-calls.js";
import { createList } from "../workloads/data.js";

/** Every batch has the same total size, so that cache and garbage collection effects are not measured as growth. */
function timeBatch(workload, implementations, size) {
  const [, largeSize] = settings.growthSizes;
  const batch = createList(largeSize / size, (seed) => workload.createInput(size, seed + 1));
  const batched = Object.fromEntries(
    Object.entries(implementations).map(([name, { run }]) => [
      name,
      { run: (inputs) => inputs.map((input) => run(input)) },
    ]),
  );
  return verifyAndTime({ baseline: batched.baseline.run }, batched, [batch]);
}

export default async function ({ filterByName }) {
  const [smallSize, largeSize] = settings.growthSizes;
  console.log(`Growth exponent of time from ${smallSize} to ${largeSize}: 1 is linear, 2 quadratic.`);
  const printRow = startTable(["", "baseline", ...VALIDATING_MODES, `typed@${largeSize}`]);
  const rows = [];
  for (const workload of filterByName(growthCalls)) {
    await runAndRecordFailure(workload.name, async () => {
      const implementations = await loadImplementations(workload, VALIDATING_MODES);
      const small = await timeBatch(workload, implementations, smallSize);
      const large = await timeBatch(workload, implementations, largeSize);
      const getExponent = (key) => 1 + getGrowthExponent(large[key] / small[key], largeSize / smallSize);
      rows.push({ name: workload.name, exponent: Math.max(...VALIDATING_MODES.map(getExponent)) });
      printRow([
        workload.name,
        ...["baseline", ...VALIDATING_MODES].map(getExponent).map(formatDecimal),
        formatDuration(large.typed),
      ]);
    });
  }
  // Sorting and cache misses raise the exponent of a linear algorithm above 1.
  const maximum = getMaximum(rows, (row) => row.exponent);
  return { targets: [checkAtMost("functions: maximum growth exponent", maximum, 1.5, formatDecimal)] };
}
