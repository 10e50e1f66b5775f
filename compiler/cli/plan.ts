import { planModule } from "../api/plan.js";
import { DiskFileSystem } from "../node/disk.js";
import { formatPlanJson } from "../plan-json/document.js";
import { createReveal } from "../plan-json/values.js";
import type { Arguments } from "./arguments.js";
import { formatPlanText } from "./plan-text.js";
import { openModule } from "./session.js";
import { getRootOption, getTargetOptions, parseLimitOptions } from "./settings.js";
import { reportWarning, writeOutput } from "./terminal.js";

export async function run(args: Arguments): Promise<number> {
  const disk = new DiskFileSystem(args.operand ?? ".", { root: getRootOption(args) });
  const { options } = await openModule(args, disk, parseLimitOptions(args));
  const plan = planModule(disk, disk.source, { ...options, targets: getTargetOptions(args) });
  plan.warnings.forEach(reportWarning);
  const formatPlan = args.has("json") ? formatPlanJson : formatPlanText;
  writeOutput("stdout", formatPlan(plan, createReveal(args.has("show-sensitive"))));
  return 0;
}
