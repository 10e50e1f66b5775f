import { compileModule } from "hcl2js";
import { formatDecimal, formatDuration, formatKilobytes, startTable } from "../harness/report.js";
import { settings } from "../harness/settings.js";
import { checkAtMost, getGrowthExponent } from "../harness/targets.js";
import { timeJobs } from "../harness/timing.js";
import { createModuleSource } from "../workloads/module-source.js";

export default function () {
  const printRow = startTable(["", "source", "code", "compileModule", "per kB"]);
  // Warm up the compiler, so that JIT compilation is not charged to the smallest module.
  for (let i = 0; i < 3; i++) compileModule({ "main.tf": createModuleSource(50) });
  const rows = settings.buildServiceCounts.map((serviceCount) => {
    const source = createModuleSource(serviceCount);
    let code;
    const { time } = timeJobs({ time: () => ({ code } = compileModule({ "main.tf": source })) }, 2);
    const perKilobyte = time / (source.length / 1e3);
    printRow([
      `${serviceCount} services`,
      formatKilobytes(source.length),
      formatKilobytes(code.length),
      formatDuration(time),
      formatDuration(perKilobyte),
    ]);
    return { size: source.length, code: code.length, time };
  });
  const measureGrowth = (key) => ({
    value: getGrowthExponent(rows.at(-1)[key] / rows[0][key], rows.at(-1).size / rows[0].size),
  });
  return {
    targets: [
      checkAtMost("compileModule: growth exponent of time", measureGrowth("time"), 1.2, formatDecimal),
      checkAtMost("compileModule: growth exponent of code", measureGrowth("code"), 1.2, formatDecimal),
    ],
  };
}
