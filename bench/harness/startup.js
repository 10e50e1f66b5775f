import { runNode, writeGeneratedFile } from "./project.js";
import { settings } from "./settings.js";
import { timeJobs } from "./timing.js";

/** Returns `{ script, empty }`: the nanoseconds of a Node process that runs `scriptPath`, and of an empty ES module. */
export function timeScriptStartup(scriptPath) {
  const emptyPath = writeGeneratedFile("empty.js", "");
  return timeJobs(
    { script: () => runNode([scriptPath]), empty: () => runNode([emptyPath]) },
    settings.startupRoundCount,
  );
}
