import { measureBundle } from "../harness/bundle-size.js";
import { loadModuleFixture } from "../harness/module-fixture.js";
import { getGeneratedPath, importDefault, runCli, writeGeneratedFile } from "../harness/project.js";
import { formatDuration, formatKilobytes, runAndRecordFailure, startTable } from "../harness/report.js";
import { settings } from "../harness/settings.js";
import { timeScriptStartup } from "../harness/startup.js";
import { checkAtLeast, checkAtMost } from "../harness/targets.js";
import { hasTerraform, prepareMockedPlan } from "../harness/terraform.js";
import { timeAfterLongWarmUp, timeJobs } from "../harness/timing.js";

export default async function (options) {
  const { name, directory, isGenerated, variables, variableArguments } = loadModuleFixture(options, 40);
  const outputPath = getGeneratedPath("module.js");
  const { build, plan } = timeJobs(
    {
      build: () => runCli(["build", ".", "-o", outputPath], { cwd: directory }),
      plan: () => runCli(["plan", ...variableArguments], { cwd: directory }),
    },
    settings.commandRoundCount,
  );
  const { script, empty } = timeScriptStartup(
    writeGeneratedFile("call-module.js", `import run from "./module.js";\nrun(${JSON.stringify(variables)});`),
  );
  const { gzipped } = await measureBundle(outputPath);
  const run = await importDefault(outputPath);
  const { firstCall } = timeJobs({ firstCall: () => run(variables) }, 1);
  const warmCall = await timeAfterLongWarmUp(run, variables);
  const timeTerraform = () =>
    timeJobs({ test: prepareMockedPlan(directory, variableArguments) }, settings.commandRoundCount).test;
  const terraform = options.peers && hasTerraform() ? await runAndRecordFailure("terraform test", timeTerraform) : NaN;

  console.log(`${name}: ${Object.keys(run(variables).resources).length} resource instances`);
  const printRow = startTable(["", "measured"]);
  printRow(["process: terraform test", formatDuration(terraform)]);
  printRow(["process: hcl2js build", formatDuration(build)]);
  printRow(["process: hcl2js plan", formatDuration(plan)]);
  printRow(["process: import and first call", formatDuration(script)]);
  printRow(["process: empty script", formatDuration(empty)]);
  printRow(["first call", formatDuration(firstCall)]);
  printRow(["warm call", formatDuration(warmCall)]);
  printRow(["gzipped bundle", formatKilobytes(gzipped)]);

  // The targets are defined for terraform-aws-vpc, and do not apply to the generated module.
  const toMeasurement = (value) => ({ value: isGenerated ? NaN : value, note: name });
  return {
    targets: [
      checkAtLeast("module, cold plan: speedup over terraform test", toMeasurement(terraform / plan), 8),
      checkAtLeast("module, warm call: speedup over terraform test", toMeasurement(terraform / warmCall), 3_000),
      checkAtMost("module, import and first call: time / empty script", toMeasurement(script / empty), 2.5),
      checkAtMost("module: gzipped bundle", toMeasurement(gzipped), 50_000, formatKilobytes),
    ],
  };
}
