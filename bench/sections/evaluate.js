import { evaluate } from "hcl2js";
import { verifyAndTime, loadImplementations, createInputs } from "../harness/compare.js";
import { VALIDATING_MODES, getCompileOptions } from "../harness/project.js";
import { runAndRecordFailure, formatDuration, startTable, formatRatio } from "../harness/report.js";
import { checkAtMost, getGeometricMean } from "../harness/targets.js";
import { workloads } from "../workloads/index.js";

export default async function ({ filterByName }) {
  console.log("`evaluate` of cached source text, relative to the generated module, at size 1,000.");
  const printRow = startTable(["", ...VALIDATING_MODES.flatMap((mode) => [`${mode} module`, "evaluate"])]);
  const rows = [];
  for (const workload of filterByName(workloads).filter(({ hasFixedSize }) => !hasFixedSize)) {
    await runAndRecordFailure(workload.name, async () => {
      const implementations = await loadImplementations(workload, VALIDATING_MODES);
      const inputs = createInputs(workload, 1_000);
      const cells = [];
      for (const mode of VALIDATING_MODES) {
        const run = (scope) => evaluate(workload.expression, scope, getCompileOptions(workload, mode));
        const times = await verifyAndTime(workload, { module: implementations[mode], evaluate: { run } }, inputs);
        rows.push(times);
        cells.push(formatDuration(times.module), formatRatio(times.evaluate / times.module));
      }
      printRow([workload.name, ...cells]);
    });
  }
  const meanRatio = getGeometricMean(rows, (row) => row.evaluate / row.module);
  return { targets: [checkAtMost("evaluate, cached: mean time / generated module", meanRatio, 1.2)] };
}
