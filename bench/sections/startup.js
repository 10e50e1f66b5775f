import { strictEqual } from "node:assert";
import { runCli, runNode, writeGeneratedFile } from "../harness/project.js";
import { formatDuration, formatRatio, startTable } from "../harness/report.js";
import { settings } from "../harness/settings.js";
import { timeScriptStartup } from "../harness/startup.js";
import { checkAtMost } from "../harness/targets.js";
import { hasTerraform, runTerraform } from "../harness/terraform.js";
import { timeJobs } from "../harness/timing.js";

const IMPORT_TARGETS = { hcl2js: 3, "hcl2js/runtime": 1.4 };

function measureImports() {
  const printRow = startTable(["", "empty script", "script", "ratio"]);
  return Object.entries(IMPORT_TARGETS).map(([specifier, limit]) => {
    const { empty, script } = timeScriptStartup(writeGeneratedFile("import.js", `import "${specifier}";`));
    printRow([`import "${specifier}"`, formatDuration(empty), formatDuration(script), formatRatio(script / empty)]);
    return checkAtMost(`import "${specifier}": time / empty script`, { value: script / empty }, limit);
  });
}

function measureCli(peers) {
  const jobs = {
    node: () => runNode(["-p", "1 + 1"]),
    hcl2js: () => strictEqual(runCli(["eval", "1 + 1"]), "2\n"),
  };
  if (peers && hasTerraform()) jobs.terraform = () => strictEqual(runTerraform(["console"], { input: "1 + 1" }), "2\n");
  const { node, hcl2js, terraform } = timeJobs(jobs, settings.startupRoundCount);
  const printRow = startTable(["", "node -p", "hcl2js eval", "terraform console"]);
  printRow(["1 + 1", ...[node, hcl2js, terraform].map(formatDuration)]);
  return checkAtMost("hcl2js eval: time / terraform console", { value: hcl2js / terraform }, 1);
}

export default function ({ peers }) {
  console.log("Wall-clock time from process start to exit.");
  return { targets: [...measureImports(), measureCli(peers)] };
}
