import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parse } from "hcl2js";
import { loadModuleFixture, writeTemporaryModule } from "../harness/module-fixture.js";
import { getGeneratedPath, getTemporaryPath, runCli } from "../harness/project.js";
import { formatDuration, formatKilobytes, startTable } from "../harness/report.js";
import { settings } from "../harness/settings.js";
import { checkAtMost } from "../harness/targets.js";
import { timeJobs } from "../harness/timing.js";

const declaresNameVariable = (directory) =>
  readdirSync(directory)
    .filter((filename) => filename.endsWith(".tf"))
    .flatMap((filename) => parse(readFileSync(join(directory, filename), "utf8"), { as: "body" }).blocks)
    .some(({ type, labels }) => type === "variable" && labels[0] === "name");

/**
 * Returns functions that write a root module that calls the fixture `count` times, and return its directory. Each call
 * has a different `name`. The other arguments are root variables, so that the compiler cannot fold them.
 */
function createRootWriters({ directory, variables }) {
  cpSync(directory, getTemporaryPath("child"), { recursive: true, filter: (path) => !/\.(git|terraform)$/.test(path) });
  const variableNames = Object.keys(variables).filter((name) => name !== "name");
  const declarations = Object.keys(variables)
    .map((name) => `variable "${name}" {}\n`)
    .join("");
  const createBlock = (label, ...lines) =>
    [
      `module "${label}" {`,
      'source = "../child"',
      ...lines,
      ...variableNames.map((name) => `${name} = var.${name}`),
      "}\n",
    ].join("\n");
  return {
    writeBlocks(count) {
      const blocks = Array.from({ length: count }, (_, index) =>
        createBlock(`call_${index}`, `name = "call-${index}"`),
      );
      return writeTemporaryModule(`blocks-${count}`, declarations + blocks.join(""));
    },
    writeForEach(count) {
      const forEach = `for_each = toset(formatlist("call-%d", range(${count})))`;
      return writeTemporaryModule("for-each", declarations + createBlock("calls", forEach, "name = each.key"));
    },
  };
}

export default function (options) {
  const fixture = loadModuleFixture(options, 10);
  if (!declaresNameVariable(fixture.directory)) {
    console.log(`Skipped: ${fixture.name} does not declare the variable "name".`);
    return { targets: [] };
  }
  const { writeBlocks, writeForEach } = createRootWriters(fixture);

  const [singleSize, repeatedSize] = [1, 50].map((count) => {
    const outputPath = getGeneratedPath(`module-blocks-${count}.js`);
    runCli(["build", writeBlocks(count), "-o", outputPath]);
    return statSync(outputPath).size;
  });
  startTable(["", "1 block", "50 blocks"])(["generated code", ...[singleSize, repeatedSize].map(formatKilobytes)]);

  const createPlanJob = (cwd) => () => runCli(["plan", ...fixture.variableArguments], { cwd });
  const jobs = { forEach: createPlanJob(writeForEach(100)), blocks: createPlanJob(writeBlocks(100)) };
  const { forEach, blocks } = timeJobs(jobs, settings.commandRoundCount);
  startTable(["", "for_each", "100 blocks"])(["hcl2js plan", ...[forEach, blocks].map(formatDuration)]);

  const note = fixture.name;
  return {
    targets: [
      checkAtMost("50 module blocks: code size / 1 block", { value: repeatedSize / singleSize, note }, 4),
      checkAtMost("100 module blocks: plan time / for_each", { value: blocks / forEach, note }, 1.5),
    ],
  };
}
