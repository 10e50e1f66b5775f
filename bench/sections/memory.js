import { measureInSubprocesses } from "../harness/subprocess.js";
import { VALIDATING_MODES } from "../harness/project.js";
import { runAndRecordFailure, formatMegabytes, startTable, formatRatio } from "../harness/report.js";
import { settings } from "../harness/settings.js";
import { checkAtMost, getMaximum } from "../harness/targets.js";
import { documentation, workloads } from "../workloads/index.js";

export default async function ({ filterByName }) {
  console.log("Peak resident memory of a process that reads input of size 100,000 and makes two calls.");
  const printRow = startTable(["", "baseline", ...VALIDATING_MODES]);
  const rows = [];
  const candidates = settings.runsAllLargeInputs ? workloads : documentation;
  for (const workload of filterByName(candidates).filter(({ hasFixedSize }) => !hasFixedSize)) {
    await runAndRecordFailure(workload.name, () => {
      const peaks = measureInSubprocesses(workload, 100_000);
      const ratios = VALIDATING_MODES.map((mode) => peaks[mode].bytes / peaks.baseline.bytes);
      rows.push({ name: workload.name, ratio: Math.max(...ratios) });
      printRow([workload.name, formatMegabytes(peaks.baseline.bytes), ...ratios.map(formatRatio)]);
    });
  }
  const maximum = getMaximum(rows, (row) => row.ratio);
  return { targets: [checkAtMost("peak memory at size 100,000: maximum / baseline", maximum, 1.5)] };
}
