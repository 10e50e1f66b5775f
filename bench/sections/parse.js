import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { parse } from "hcl2js";
import { hasGo, timeParseInGo } from "../harness/go.js";
import { getTemporaryPath } from "../harness/project.js";
import { formatDuration, formatKilobytes, startTable } from "../harness/report.js";
import { checkAtLeast } from "../harness/targets.js";
import { timeAfterLongWarmUp } from "../harness/timing.js";
import { createModuleSource } from "../workloads/module-source.js";

function writeSampleFile() {
  const path = getTemporaryPath("generated.tf");
  writeFileSync(path, createModuleSource(100));
  return path;
}

export default async function ({ file = writeSampleFile(), peers }) {
  const text = readFileSync(file, "utf8");
  const hcl2js = await timeAfterLongWarmUp((source) => parse(source, { filename: file, as: "body" }), text);
  const go = peers && hasGo() ? timeParseInGo(file) : NaN;
  const printRow = startTable(["", "size", "hcl2js", "Go"]);
  printRow([basename(file), formatKilobytes(Buffer.byteLength(text)), formatDuration(hcl2js), formatDuration(go)]);
  return { targets: [checkAtLeast("parsing, warm: speedup over Go", { value: go / hcl2js, note: basename(file) }, 2)] };
}
