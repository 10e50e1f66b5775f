import { measureInSubprocesses } from "../harness/subprocess.js";
import { VALIDATING_MODES } from "../harness/project.js";
import { runAndRecordFailure, formatDuration, formatMegabytes, startTable, formatRatio } from "../harness/report.js";
import { workloads } from "../workloads/index.js";

export default async function ({ filterByName, sizes = [1_000_000] }) {
  console.log("Time and peak memory in a fresh process, with the default limits. Ratios are relative to the baseline.");
  const printRow = startTable(["", "baseline time", ...VALIDATING_MODES, "baseline peak", ...VALIDATING_MODES]);
  for (const workload of filterByName(workloads).filter(({ hasFixedSize }) => !hasFixedSize)) {
    for (const size of sizes) {
      const name = `${workload.name}@${size}`;
      await runAndRecordFailure(name, () => {
        const { baseline, ...generated } = measureInSubprocesses(workload, size);
        const formatCells = (key, format) => [
          format(baseline[key]),
          ...VALIDATING_MODES.map((mode) => formatRatio(generated[mode][key] / baseline[key])),
        ];
        printRow([name, ...formatCells("nanoseconds", formatDuration), ...formatCells("bytes", formatMegabytes)]);
      });
    }
  }
  return { targets: [] };
}
